// A page for each built-in drawing.
#set page(width: 100pt, height: 100pt, margin: 0pt, fill: none)
#for svg in json(bytes(sys.inputs.job)) {
  page(image(bytes(svg), format: "svg", width: 100%, height: 100%))
}
