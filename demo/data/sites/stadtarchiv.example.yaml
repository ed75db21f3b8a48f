url: http://stadtarchiv.example/
name: Stadtarchiv Erlenbrück
tags: [history]
