url: http://birds.example/
name: Erle Valley Birders
tags: [outdoors, nature, club]
