graph [
  node [
    id 0
    label "0"
    size 1.5
    mswp_attributes "{&#34;label&#34;: &#34;porch&#34;}"
    state "H"
    mswp_cell "0"
  ]
  node [
    id 1
    label "1"
    state "M"
    mswp_cell "1"
  ]
  edge [
    source 0
    target 1
    weight 3
  ]
]
