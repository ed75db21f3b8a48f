page: http://radtouren.example/winter/
