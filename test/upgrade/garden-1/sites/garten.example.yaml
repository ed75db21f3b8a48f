url: http://garten.example/
name: Gartenverein Erlenbrück
owner: { github: anna, id: 4711 }
