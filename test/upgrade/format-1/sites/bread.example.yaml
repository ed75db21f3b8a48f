url: http://bread.example/
name: Mara Bakes
tags: [diy]
