url: http://garten.example/
name: Gartenverein Erlenbrück
tags: [garden, nature, club]
owner: { github: anna, id: 4711 }
excerptLength: 240
