graph [
  tile "square"
  topology "grid"
  width 2
  height 1
  title "Two cells"
  text "One line.&#10;Another."
  total "hidden"
  node [
    id 0
    label "0 0"
    state "H"
    mswp_cell "[0,0]"
  ]
  node [
    id 1
    label "1 0"
    state "M"
    mswp_cell "[1,0]"
  ]
  edge [
    source 0
    target 1
  ]
]
