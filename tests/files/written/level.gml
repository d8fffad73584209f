graph [
  title "Three tiles"
  author "mswp"
  clues "[{&#34;cell&#34;: 2, &#34;kind&#34;: &#34;none&#34;}]"
  MINES "this needs a newer mswp"
  node [
    id 0
    label "0"
    state "R"
    x 0.0
    y 0.0
    polygon "[[-0.5, 0.5], [0, -0.5], [0.5, 0.5]]"
    mswp_cell "0"
  ]
  node [
    id 1
    label "1"
    state "M"
    x 1.0
    y 0.0
    polygon "[[-0.5, 0.5], [0, -0.5], [0.5, 0.5]]"
    mswp_cell "1"
  ]
  node [
    id 2
    label "2"
    state "H"
    x 2.0
    y 0.0
    polygon "[[-0.5, 0.5], [0, -0.5], [0.5, 0.5]]"
    mswp_cell "2"
  ]
  edge [
    source 0
    target 1
  ]
  edge [
    source 1
    target 2
  ]
]
