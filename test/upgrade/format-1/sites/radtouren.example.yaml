url: http://radtouren.example/
name: Radtouren im Erletal
tags: [outdoors, nature]
