graph [
  tile "hex"
  topology "hex"
  width 3
  height 2
  mines 2
  node [
    id 0
    label "0 0"
    state "1"
    x 0.0
    y 0.0
    mswp_cell "[0,0]"
  ]
  node [
    id 1
    label "1 0"
    state "H"
    x 1.0
    y 0.0
    mswp_cell "[1,0]"
  ]
  node [
    id 2
    label "0 1"
    state "F"
    x 0.5
    y 0.8660254037844386
    mswp_cell "[0,1]"
  ]
  node [
    id 3
    label "1 1"
    state "H"
    x 1.5
    y 0.8660254037844386
    mswp_cell "[1,1]"
  ]
  node [
    id 4
    label "2 1"
    state "H"
    x 2.5
    y 0.8660254037844386
    mswp_cell "[2,1]"
  ]
  edge [
    source 0
    target 1
  ]
  edge [
    source 0
    target 2
  ]
  edge [
    source 1
    target 3
  ]
  edge [
    source 1
    target 2
  ]
  edge [
    source 2
    target 3
  ]
  edge [
    source 3
    target 4
  ]
]
