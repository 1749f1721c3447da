// Fits and draws labels. Users' text arrives only as JSON strings, so none of it is markup.
#let job = json(bytes(sys.inputs.job))

// The sizes that are tried are `readable` times a whole power of this.
#let step = 1.04
#let lowest-rung = -90

// The room that a line needs above and below its baseline, in ems. It is the same for each line
// of a label, and grows to hold the tallest ink: Arabic, stacked marks, emoji.
#let line-edges(item) = {
  if item.text.contains(regex("^[0-9A-IK-PR-Z ]+$")) { return (0.88, 0.17) }
  if item.text.contains(regex("^[ -~]*$")) { return (0.86, 0.25) }
  let reach(top, bottom) = measure(text(
    item.text, font: item.fonts, weight: item.weight, size: 10pt, top-edge: top, bottom-edge: bottom,
  )).height / 10pt
  (calc.max(0.86, reach("bounds", "baseline")), calc.max(0.25, reach("baseline", "bounds")))
}

#let styled(item, size, body) = text(
  body,
  font: item.fonts,
  weight: item.weight,
  lang: item.language,
  dir: if item.rtl { rtl } else { ltr },
  size: size * 1pt,
  top-edge: item.edges.first() * 1em,
  bottom-edge: item.edges.last() * -1em,
  overhang: false,
)

#let hangul = regex("\p{Hangul}")

// `breaks` is "spaces", "hyphens" or "anywhere". The last two touch only words wider than a line.
#let paragraph(item, size, breaks) = {
  let word(letters) = {
    let too-wide = (
      breaks != "spaces" and letters.len() * 3 * size > item.width
        and measure(styled(item, 10, letters)).width / 10pt * size >= item.width
    )
    if too-wide and breaks == "anywhere" {
      letters.clusters().join("\u{200b}")
    } else if too-wide {
      text(hyphenate: true, letters)
    } else {
      // Korean may break between any two syllables, but reads better in whole words.
      letters.replace(regex("\p{Hangul}{2,}"), run => run.text.clusters().join("\u{2060}"))
    }
  }
  let plain = breaks == "spaces" and not item.text.contains(hangul)
  let body = if plain { item.text } else { item.text.split(" ").map(word).join(" ") }
  styled(item, size, par(leading: 0.06em, linebreaks: "optimized", body))
}

// A measure is clamped to the width it is given, so a narrower one means that no line overflowed.
#let fits(item, size, breaks) = {
  let taken = measure(paragraph(item, size, breaks), width: item.width * 1pt)
  taken.width < item.width * 1pt - 0.01pt and taken.height <= item.height * 1pt
}

#let is-readable(item) = ("anywhere", "spaces", "hyphens").any(fits.with(item, job.readable))

// The largest size up to `most` that fits, by bisection, or 0 if that is below rung `floor`.
#let largest-size(item, breaks, most, floor) = {
  if fits(item, most, breaks) { return most }
  let size(rung) = job.readable * calc.pow(step, rung)
  let (low, high) = (floor - 1, calc.ceil(calc.log(most / job.readable, base: step)))
  while high - low > 1 {
    // Rung 0 goes first, so that the result always agrees with `is-readable`.
    let middle = if low < 0 and 0 < high { 0 } else { calc.div-euclid(low + high, 2) }
    if fits(item, size(middle), breaks) { low = middle } else { high = middle }
  }
  if low < floor { 0 } else { size(low) }
}

#let fit(item) = {
  let comfortable = calc.min(item.largest, calc.max(8, item.width / 14))
  let best = (size: largest-size(item, "spaces", item.largest, lowest-rung), breaks: "spaces")
  // Broken words get no more than a modest size, which keeps their pieces few.
  let most = calc.min(item.largest, comfortable * 1.35)
  for (breaks, enough) in (("hyphens", comfortable), ("anywhere", job.readable)) {
    if best.size >= enough { break }
    let size = largest-size(item, breaks, most, lowest-rung)
    if size > best.size * 1.12 or (best.size < job.readable and size >= job.readable) {
      best = (size: size, breaks: breaks)
    }
  }
  (..best, edges: item.edges)
}

// A character that no font has is drawn as the first font's empty box. A real glyph might be the
// size of one font's box, but not of two different ones.
#let is-missing(character) = job.fonts.all(font => {
  let size(body) = measure(text(body, font: font, top-edge: "bounds", bottom-edge: "bounds"))
  size(character) == size("\u{10fffd}")
})

#let draw(item) = page(width: item.width * 1pt, height: item.height * 1pt, margin: 0pt, fill: none, {
  let side = (center: center, left: left, right: right, start: start).at(item.align)
  set text(fill: rgb(item.colour), dir: if item.rtl { rtl } else { ltr })
  context place(side + horizon, block(
    width: 100%, align(side, paragraph(item, item.size, item.breaks)),
  ))
})

#if job.task == "draw" {
  job.items.map(draw).join()
} else {
  let with-edges(item) = (..item, edges: line-edges(item))
  let answer = (
    fit: item => fit(with-edges(item)),
    readable: item => is-readable(with-edges(item)),
    missing: is-missing,
  ).at(job.task)
  context [#metadata(job.items.map(answer)) <answers>]
}
