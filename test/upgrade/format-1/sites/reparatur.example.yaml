url: http://reparatur.example/
name: Reparaturcafé Erlenbrück
tags: [diy, club]
exclude: [/stopfen/]
