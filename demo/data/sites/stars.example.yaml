url: http://stars.example/
name: Crow Hill Observatory
tags: [outdoors, club]
