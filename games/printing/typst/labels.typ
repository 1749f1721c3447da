// Fits and draws labels. Users' text arrives only as JSON strings, so none of it is markup.
#let job = json(bytes(sys.inputs.job))

// A font is a family's name, or a name and a pattern for the characters that it may set.
#let fonts-of(item) = item.fonts.map(font => {
  if type(font) == str { font } else { (name: font.name, covers: regex(font.covers)) }
})

// The sizes that are tried are `readable` times a whole power of this.
#let step = 1.04
#let lowest-rung = -90
#let size-at(rung) = job.readable * calc.pow(step, rung)
#let rung-of(size) = calc.log(size / job.readable, base: step)

#let only-ascii = regex("^[ -~]*$")

// The room that a line needs above and below its baseline, in ems. It is the same for each line
// of a label, and grows to hold the tallest ink: Arabic, stacked marks, emoji.
#let line-edges(item) = {
  let least = item.edges
  if item.font == "" and item.text.contains(only-ascii) { return least }
  let reach(top, bottom) = measure(text(
    item.text, font: fonts-of(item), weight: item.weight, size: 10pt, top-edge: top, bottom-edge: bottom,
  )).height / 10pt
  // Bounds leave out how far a mark is moved to sit on a letter or on another mark. A script's own
  // marks are drawn where they belong, up to two deep.
  let deepest(marks) = calc.max(0, ..item.text.matches(regex(marks)).map(m => m.text.codepoints().len()))
  let piled = 0.25 * calc.max(deepest("[\u{300}-\u{36f}]+"), deepest("\p{Mn}+") - 2)
  // Nor does a colour glyph have bounds.
  let (above, below) = if item.colour_emoji { (1.02, 0.3) } else { least }
  (
    calc.max(above, reach("bounds", "baseline") + piled),
    calc.max(below, reach("baseline", "bounds") + piled),
  )
}

#let styled(item, size, body) = text(
  body,
  font: fonts-of(item),
  weight: item.weight,
  lang: item.language,
  region: item.region,
  dir: if item.rtl { rtl } else { ltr },
  size: size * 1pt,
  top-edge: item.edges.first() * 1em,
  bottom-edge: item.edges.last() * -1em,
  overhang: false,
)

// Unicode lets a line break inside a Korean word, inside a short Chinese or Japanese one, and
// after any slash. They read better whole.
#let inner-break = regex("\p{Hangul}{2,}|^[\p{Han}\p{Hiragana}\p{Katakana}ー]{2,4}$|/[^ ]")
// Scripts in which a hyphen shows that a word goes on.
#let hyphenating = regex("^[\p{Latin}\p{Greek}\p{Cyrillic}]+[.,!?]?$")

#let adds-breaks(item, breaks) = breaks != "spaces" or item.text.contains(inner-break)

// `breaks` is "spaces", "hyphens" or "anywhere". The last two touch only words wider than a line.
#let with-breaks(item, size, breaks) = {
  let word(letters) = {
    let too-wide = (
      breaks != "spaces" and letters.len() * 3 * size > item.width
        and measure(styled(item, 10, letters)).width / 10pt * size >= item.width
    )
    if too-wide and breaks == "anywhere" {
      letters.clusters().join(if letters.contains(hyphenating) { "\u{ad}" } else { "\u{200b}" })
    } else if too-wide {
      text(hyphenate: true, letters)
    } else {
      letters.replace(inner-break, run => run.text.clusters().join("\u{2060}"))
    }
  }
  item.text.split(" ").map(word).join(" ")
}

#let paragraph(item, size, breaks) = {
  let body = if adds-breaks(item, breaks) { with-breaks(item, size, breaks) } else { item.text }
  styled(item, size, par(leading: 0.06em, linebreaks: "optimized", body))
}

// A measure is clamped to the width it is given, so a narrower one means that no line overflowed.
#let fits(item, size, breaks) = {
  let taken = measure(paragraph(item, size, breaks), width: item.width * 1pt)
  taken.width < item.width * 1pt - 1e-6pt and taken.height <= item.height * 1pt
}

#let is-readable(item) = {
  let ways = if item.whole_words { ("spaces",) } else { ("spaces", "anywhere", "hyphens") }
  ways.any(fits.with(item, job.readable))
}

// The largest size up to `most` that fits, by bisection, or 0 if that is below rung `floor`.
// The lowest rung is taken on trust: the longest text that the site accepts fits there.
#let largest-size(item, breaks, most, floor) = {
  if most < size-at(floor) { return 0 }
  if floor > lowest-rung and not fits(item, size-at(floor), breaks) { return 0 }
  if fits(item, most, breaks) { return most }
  let (low, high) = (floor, calc.ceil(rung-of(most)))
  while high - low > 1 {
    // Rung 0 goes first, so that the result always agrees with `is-readable`.
    let middle = if low < 0 and 0 < high { 0 } else { calc.max(high - 16, calc.div-euclid(low + high, 2)) }
    if fits(item, size-at(middle), breaks) { low = middle } else { high = middle }
  }
  size-at(low)
}

#let fitted(item, size, breaks) = (
  size: size, breaks: breaks, has_added_breaks: adds-breaks(item, breaks), edges: item.edges,
)

// What `fit` gives for a label that need not shrink, or else none.
#let fit-unshrunk(item) = if fits(item, item.largest, "spaces") { fitted(item, item.largest, "spaces") }

#let fit(item) = {
  let comfortable = calc.min(item.largest, calc.max(8, item.width / 14))
  let best = (size: largest-size(item, "spaces", item.largest, lowest-rung), breaks: "spaces")
  // Broken words get no more than a modest size, which keeps their pieces few.
  let most = calc.min(item.largest, comfortable * 1.35)
  for (breaks, enough) in (("hyphens", comfortable), ("anywhere", job.readable)) {
    if item.whole_words or best.size >= enough { break }
    // A word is broken only to gain three rungs, or to become readable.
    let floor = int(calc.round(rung-of(best.size))) + 3
    if best.size < job.readable { floor = calc.min(floor, 0) }
    let size = largest-size(item, breaks, most, floor)
    if size > best.size { best = (size: size, breaks: breaks) }
  }
  fitted(item, best.size, best.breaks)
}

// A character that no font has is drawn as the first font's empty box. A real glyph might be the
// size of one font's box, but not of two different ones.
#let is-missing(item) = item.font-lists.all(font => {
  let size(body) = measure(text(body, font: font, top-edge: "bounds", bottom-edge: "bounds"))
  size(item.text) == size("\u{10fffd}")
})

#let draw(item) = page(width: item.width * 1pt, height: item.height * 1pt, margin: 0pt, fill: none, {
  let side = (center: center, left: left, right: right, start: start).at(item.align)
  set text(fill: rgb(item.colour), dir: if item.rtl { rtl } else { ltr })
  let placed() = place(side + horizon, paragraph(item, item.size, item.breaks))
  // Only the breaking of words measures anything, and a context has its cost.
  if item.breaks == "spaces" { placed() } else { context placed() }
})

#if job.task == "draw" {
  job.items.map(draw).join()
} else {
  let with-edges(item) = (..item, edges: line-edges(item))
  let answer = (
    unshrunk: item => fit-unshrunk(with-edges(item)),
    fit: item => fit(with-edges(item)),
    readable: item => is-readable(with-edges(item)),
    missing: is-missing,
  ).at(job.task)
  context [#metadata(job.items.map(answer)) <answers>]
}
