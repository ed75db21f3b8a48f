page: http://garten.example/tomaten/
