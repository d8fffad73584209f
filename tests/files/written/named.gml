graph [
  tile "square"
  node [
    id 0
    label "hall"
    state "R"
    x 0.0
    y 0.0
  ]
  node [
    id 1
    label "the &#34;&#233;&#34; room"
    state "H"
    x 0.5
    y -1.0
  ]
  node [
    id 2
    label "7"
    state "M"
    x 1.0
    y -2.0
    mswp_cell "7"
  ]
  node [
    id 3
    label "8"
    state "H"
    x 1.5
    y -3.0
  ]
  node [
    id 4
    label "1 a"
    state "H"
    x 2.0
    y -4.0
    mswp_cell "[1,&#34;a&#34;]"
  ]
  edge [
    source 0
    target 1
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
