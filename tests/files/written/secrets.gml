graph [
  tile "square"
  topology "grid"
  width 4
  height 3
  variant "cipher incomplete modulo(by=2)"
  clues "[{&#34;cell&#34;: [0, 0], &#34;kind&#34;: &#34;cipher&#34;}, {&#34;cell&#34;: [3, 0], &#34;kind&#34;: &#34;incomplete&#34;}, {&#34;cell&#34;: [0, 1], &#34;kind&#34;: &#34;incomplete&#34;}, {&#34;cell&#34;: [1, 1], &#34;kind&#34;: &#34;incomplete&#34;}, {&#34;cell&#34;: [3, 1], &#34;kind&#34;: &#34;incomplete&#34;}, {&#34;cell&#34;: [0, 2], &#34;kind&#34;: &#34;incomplete&#34;}, {&#34;cell&#34;: [2, 2], &#34;kind&#34;: &#34;incomplete&#34;}, {&#34;cell&#34;: [3, 2], &#34;kind&#34;: &#34;modulo(by=2)&#34;}]"
  secret_values "[{&#34;name&#34;: &#34;A&#34;, &#34;value&#34;: 2}, {&#34;name&#34;: &#34;B&#34;, &#34;value&#34;: 0}, {&#34;name&#34;: &#34;C&#34;, &#34;value&#34;: 1}, {&#34;name&#34;: &#34;left out&#34;, &#34;value&#34;: &#34;west&#34;}]"
  node [
    id 0
    label "0 0"
    state "R"
    mswp_cell "[0,0]"
  ]
  node [
    id 1
    label "1 0"
    state "M"
    mswp_cell "[1,0]"
  ]
  node [
    id 2
    label "2 0"
    state "M"
    mswp_cell "[2,0]"
  ]
  node [
    id 3
    label "3 0"
    state "H"
    mswp_cell "[3,0]"
  ]
  node [
    id 4
    label "0 1"
    state "H"
    mswp_cell "[0,1]"
  ]
  node [
    id 5
    label "1 1"
    state "H"
    mswp_cell "[1,1]"
  ]
  node [
    id 6
    label "2 1"
    state "M"
    mswp_cell "[2,1]"
  ]
  node [
    id 7
    label "3 1"
    state "H"
    mswp_cell "[3,1]"
  ]
  node [
    id 8
    label "0 2"
    state "H"
    mswp_cell "[0,2]"
  ]
  node [
    id 9
    label "1 2"
    state "M"
    mswp_cell "[1,2]"
  ]
  node [
    id 10
    label "2 2"
    state "H"
    mswp_cell "[2,2]"
  ]
  node [
    id 11
    label "3 2"
    state "H"
    mswp_cell "[3,2]"
  ]
  edge [
    source 0
    target 1
  ]
  edge [
    source 0
    target 4
  ]
  edge [
    source 0
    target 5
  ]
  edge [
    source 1
    target 2
  ]
  edge [
    source 1
    target 5
  ]
  edge [
    source 1
    target 6
  ]
  edge [
    source 1
    target 4
  ]
  edge [
    source 2
    target 3
  ]
  edge [
    source 2
    target 6
  ]
  edge [
    source 2
    target 7
  ]
  edge [
    source 2
    target 5
  ]
  edge [
    source 3
    target 7
  ]
  edge [
    source 3
    target 6
  ]
  edge [
    source 4
    target 5
  ]
  edge [
    source 4
    target 8
  ]
  edge [
    source 4
    target 9
  ]
  edge [
    source 5
    target 6
  ]
  edge [
    source 5
    target 9
  ]
  edge [
    source 5
    target 10
  ]
  edge [
    source 5
    target 8
  ]
  edge [
    source 6
    target 7
  ]
  edge [
    source 6
    target 10
  ]
  edge [
    source 6
    target 11
  ]
  edge [
    source 6
    target 9
  ]
  edge [
    source 7
    target 11
  ]
  edge [
    source 7
    target 10
  ]
  edge [
    source 8
    target 9
  ]
  edge [
    source 9
    target 10
  ]
  edge [
    source 10
    target 11
  ]
]
