"""Pastes of every kind. An expected entry is written "category/text=clue"."""

import pytest

from games.importing import Choices, Separator, read_file, read_text
from games.rules.errors import RefusalError
from tests.support.lists import outline_of

KEPT_AS_TYPED = {
    "commas in phrases": "Wait, what?\nLong story\nWell, maybe\nGood point\nEncore",
    "a comma in every phrase": "Lima, Peru\nOslo, Norway\nCairo, Egypt",
    "some triples": "Stop, look, listen\nReady, steady, go\nEat, drink, nap\nEncore\nLate start",
    "sentences": "If it rains, we stay in, sadly.\nFirst, we eat, then go.\nSo, well, there it is.",
    "sums": "7 × 8\n9 - 4\n6 + 6\n12 ÷ 3\n3 = 3",
    "subtractions": "1 - 1\n2 - 1\n3 - 1\n4 - 1",
    "a times table": "1 × 7\n2 × 7\n3 × 7",
    "equations": "2 × 3 = 6\n2 × 4 = 8\n2 × 5 = 10",
    "operations": "+ 5\n- 3\n× 2\n÷ 4",
    "comparisons": "> 5\n< 3\n> 10\n= 7",
    "negatives": "-4\n-3\n-2\n-1\n0",
    "decimals": "1.5\n2.5\n3.5\n3. 5",
    "decimal commas": "1,5\n2,25\n3,75 €",
    "thousands": "1,000\n2,500\n10,000\n1,000,000",
    "thousands with units": "1,000 metres\n2,500 miles\n£1,200",
    "coordinates": "(1,2)\n(3,4)\n(-5,6)",
    "intervals": "[0, 1]\n[2, 5]\n[1, 9]",
    "times": "1:00\n2:15\n3:30 pm\n12:45",
    "ratios": "1 : 2\n2 : 3\n3 : 4",
    "dates": "3. Oktober\n1. Mai\n24. Dezember",
    "American dates": "July 4, 1776\nMay 8, 1945\nJuly 20, 1969",
    "numbers that count things": "1 fox\n2 hens\n3 blind mice\n4 seasons",
    "a club's name": "Schalke\n1. FC Köln\nBayern\nHertha",
    "initials": "A. A. Milne\nB. B. King\nC. S. Lewis\nE. coli",
    "signs": "C#\n#hashtag\n#1 fan\n# of players\n@home\n*sigh*\n<i>x</i>\n=2+2\nA|B",
    "punctuation": "?\n!\n,\n;\n:\n.\n-\n…",
    "hashtags": "#monday\n#blessed\n#tbt",
    "endings": "-ing\n-ed\n-tion\n-ness",
    "songs": "Queen - Flash\nAbba - Waterloo\nBlur - Parklife",
    "quoted sayings": '"Next slide"\n"Any questions?"\n12" single',
    "stage directions": "[laughs]\n[dog barks]\n{silence}",
    "a spelling list with word in it": "word\nname\nanswer\nwater",
    "chatty entries": "Here's the thing.\nDeep breath\nTea break\nLet me know if you can hear me.",
    "Chinese sayings": "己所不欲，勿施于人\n一寸光阴，一寸金\n活到老，学到老",
    "a Japanese name": "ジョン・レノン\nすし\nラーメン",
    "emoji": "balloon 🎈\na 🎂 cake\nmy 👨‍👩‍👦 family",
    "inner spacing": "ice  cream\nBonjour\u00a0!",
    "one sum": "7 × 8",
    "one number": "1,000",
}

SPLIT = {
    "commas": ("cat, dog, owl", "cat|dog|owl"),
    "stray commas": ("red,,green,blue,", "red|green|blue"),
    "spaces on one line": ("we go up to my den", "we|go|up|to|my|den"),
    "semicolons": ("Well, no; good point; encore", "Well, no|good point|encore"),
    "tabs on one line": ("ice cream\thot dog\tpie", "ice cream|hot dog|pie"),
    "quotes": ('"Well, no", pie, "say ""hi"""', 'Well, no|pie|say "hi"'),
    "brackets": ("bat (animal, flying), ball, net", "bat (animal, flying)|ball|net"),
    "a sentence": ("red, white, and blue.", "red|white|blue"),
    "numbers": ("1,2,3,4", "1|2|3|4"),
    "thousands": ("1,000, 2,000, 30", "1,000|2,000|30"),
    "decimal commas": ("1,5; 2,5; 3", "1,5|2,5|3"),
    "wrapped": ("ant, bee, cow,\ndog, eel, fox,\ngnu", "ant|bee|cow|dog|eel|fox|gnu"),
    "several runs": ("ant, bee, cow\ndog, eel, fox, gnu", "ant|bee|cow|dog|eel|fox|gnu"),
    "ragged": ("ant,bee\ncow\ndog,eel,fox", "ant|bee|cow|dog|eel|fox"),
    "a comma after each": ("ant,\nbee,\ncow", "ant|bee|cow"),
    "Chinese": ("苹果、香蕉，橙子", "苹果|香蕉|橙子"),
    "Arabic": ("قطة، كلب، سمكة", "قطة|كلب|سمكة"),
    "Japanese spaces": ("いぬ\u3000ねこ\u3000とり", "いぬ|ねこ|とり"),
    "bullets on one line": ("ice cream • hot dog • pie", "ice cream|hot dog|pie"),
    "numbers on one line": ("1. ice cream 2. hot dog 3. pie", "ice cream|hot dog|pie"),
    "bars": ("ice cream | hot dog | pie", "ice cream|hot dog|pie"),
    "mixed markers": ("1. Elf\n2) Star\n- Ivy\n• Bell\n3 ships", "Elf|Star|Ivy|Bell|3 ships"),
    "numbered numbers": ("1. 12\n2. -4\n3. 5\n4. 7 × 8", "12|-4|5|7 × 8"),
    "bulleted numbers": ("- 4\n- -4\n- 1,000", "4|-4|1,000"),
    "all ones": ("1. ant\n1. bee\n1. cow", "ant|bee|cow"),
    "no space": ("1.ant\n2.bee\n-cow", "ant|bee|-cow"),
    "tight dashes": ("-apple\n-pear\n-fig", "apple|pear|fig"),
    "dashed numbers": ("1 - ant\n2 - bee\n3 - cow", "ant|bee|cow"),
    "letters": ("a) ant\nb) bee\nc) cow", "ant|bee|cow"),
    "Roman": ("I. ant\nII. bee\nIII. cow\nIV. dog", "ant|bee|cow|dog"),
    "Word": ("\uf0b7\tant\no\tbee\n1.\tcow, calf\n2.\tdog", "ant|bee|cow, calf|dog"),
    "Google Docs": ("* ant\n\n* bee\n\n● cow\n☐ dog\n- [x] eel", "ant|bee|cow|dog|eel"),
    "double spacing": ("ant\n\nbee\n\ncow\n\n\ndog", "ant|bee|cow|dog"),
    "other scripts' markers": ("・ねこ\n①いぬ\n②とり\n一、猫\n二、狗", "ねこ|いぬ|とり|猫|狗"),
    "other digits": ("١. قطة\n٢. كلب\n３．ねこ", "قطة|كلب|ねこ"),
    "the first number lost": ("ant\n2. bee\n3. cow", "ant|bee|cow"),
    "line ends": ("ant\rbee\r\ncow\x0bdog\u2028eel", "ant|bee|cow|dog|eel"),
    "invisible edges": ("\ufeffant\u200b\n\u00a0bee \n\u200b\n", "ant|bee"),
    "headings": ("## **Pets**\n1. Cat\n2. Dog\n\nFarm:\n- Cow", "Pets/Cat|Pets/Dog|Farm/Cow"),
    "bold headings": ("**Pets**\n- Cat\n**Farm:**\n- **Cow**", "Pets/Cat|Farm/Cow"),
    "underlined headings": ("Pets\n====\ncat\n\nFarm\n----\ncow", "Pets/cat|Farm/cow"),
    "nested": ("1. Pets\n   - cat\n   - dog\n2. Farm\n   - cow", "Pets/cat|Pets/dog|Farm/cow"),
    "unstyled": ("Pets\n• cat\n• dog\nFarm\n• cow\n• hen", "Pets/cat|Pets/dog|Farm/cow|Farm/hen"),
    "capitals": ("PETS\ncat\ndog\n\nFARM\ncow\nhen", "PETS/cat|PETS/dog|FARM/cow|FARM/hen"),
    "labelled runs": (
        "Pets: cat, dog\nFarm: ox, hen, pig",
        "Pets/cat|Pets/dog|Farm/ox|Farm/hen|Farm/pig",
    ),
    "bold labels": (
        "- **Pets:** cat, dog\n- **Farm**: ox, hen, pig",
        "Pets/cat|Pets/dog|Farm/ox|Farm/hen|Farm/pig",
    ),
    "runs under headings": (
        "Pets:\ncat, dog\nFarm:\nox, hen",
        "Pets/cat|Pets/dog|Farm/ox|Farm/hen",
    ),
    "a Chinese heading": ("动物：\n猫、狗、鸟", "动物/猫|动物/狗|动物/鸟"),
    "a title": ("Autumn word list\n\nleaf\nacorn\nmist", "leaf|acorn|mist"),
    "a header": ("Words\nleaf\nacorn", "leaf|acorn"),
    "a chatbot": (
        "Sure! Here are 3 ideas for your bingo game:\n\n1. **Late start**\n2. Well, no\n"
        "3. Can you hear me?\n\n---\n\nWould you like more? 😊",
        "Late start|Well, no|Can you hear me?",
    ),
    "a chatbot without bullets": (
        "Here is a list of animals for your cards.\nant\nbee\ncow\n\nLet me know if you need more!",
        "ant|bee|cow",
    ),
    "a chatbot's run": ("Of course! Try these:\n\nant, bee, cow\n\nEnjoy the game!", "ant|bee|cow"),
    "a chatbot's sections": (
        "# Zoo bingo\n\nThese should suit young children very well.\n\n### 1. Big\n"
        "Animals that everyone will spot at once.\n- Lion\n- Hippo\n\n### 2. Small\n- Ant\n- Newt",
        "Big/Lion|Big/Hippo|Small/Ant|Small/Newt",
    ),
    "a code fence": ("Try this\n```text\nant\nbee\n```\nGood luck", "ant|bee"),
    "a fenced table": ("Here:\n```csv\nword,clue\nant,small\n```\nGood luck", "ant=small"),
    "a glossary": ("1. **Atom** – A tiny bit\n2. **Ion** – Charged", "Atom=A tiny bit|Ion=Charged"),
    "a glossary in colons": ("- **Atom:** Tiny\n- **Ion:** Charged", "Atom=Tiny|Ion=Charged"),
    "definitions with commas": (
        "big: large, of great size or extent\nwee: small, as they say in Scotland",
        "big=large, of great size or extent|wee=small, as they say in Scotland",
    ),
    "clues underneath": ("1. Atom\n   - tiny\n2. Ion\n   - charged", "Atom=tiny|Ion=charged"),
    "translations": ("loup - wolf\nours - bear\nnid - nest", "loup=wolf|ours=bear|nid=nest"),
    "Quizlet": ('loup\twolf, grey\n"ours\tbear\nnid\t', 'loup=wolf, grey|"ours=bear|nid'),
    "Quizlet with commas": (
        "loup,wolf, grey\nours,bear\nnid,nest, den",
        "loup=wolf, grey|ours=bear|nid=nest, den",
    ),
    "Quizlet on one line": ("loup,wolf;ours,bear;", "loup=wolf|ours=bear"),
    "Anki": ("#separator:tab\n#html:false\nloup\twolf\nword\t<b>", "loup=wolf|word=<b>"),
    "Anki with everything": (
        "#separator:Pipe\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        'x1|Wild|<b>loup</b>|wolf&nbsp;&amp;<br>cub[sound:a.mp3]|t\n"#2"|Wild|ours|bear|',
        "Wild/loup=wolf & cub|Wild/ours=bear",
    ),
    "facts and answers": ("7 × 8,56\n6 × 7,42\n3 × 3,9", "7 × 8=56|6 × 7=42|3 × 3=9"),
    "questions": ("Question\tAnswer\n7 × 8\t56\n6 × 7\t42", "56=7 × 8|42=6 × 7"),
    "a title and a header": (
        "Term 2\n\nWORD;meaning\nété;summer\n;\nor;gold",
        "été=summer|or=gold",
    ),
    "details above": ("Name:,Jo\nClass:,4B\n,\nWord,Clue\nant,small", "ant=small"),
    "columns in any order": ("Topic,Hint,Term\nPets,purrs,cat", "Pets/cat=purrs"),
    "languages": ("French,English\nloup,wolf\nours,bear", "loup=wolf|ours=bear"),
    "a spaced header": (
        "word, definition\nbig, large, huge\nwee, small",
        "big=large, huge|wee=small",
    ),
    "a cell of two lines": (
        'word,clue\nant,"small\n\nand busy"\nbee,hums',
        "ant=small and busy|bee=hums",
    ),
    "sep=": ("sep=;\nloup;wolf\nours;bear", "loup=wolf|ours=bear"),
    "a column of numbers": ("1\tant\n2\tbee\n3\tcow", "ant|bee|cow"),
    "unnamed categories": (
        "cat,pets\ndog,pets\nox,farm\nhen,farm",
        "pets/cat|pets/dog|farm/ox|farm/hen",
    ),
    "merged cells": ("Pets\tcat\n\tdog\nFarm\tox\n\then", "Pets/cat|Pets/dog|Farm/ox|Farm/hen"),
    "headings in a table": ("Wild:\nloup\twolf\nTame:\nchat\tcat", "Wild/loup=wolf|Tame/chat=cat"),
    "many fields": ("山\tshān\thill; peak\n水\tshuǐ\twater", "山|水"),
    "a card": ("B,I,N,G,O\nv,w,FREE,y,z\n1,2,3,4,5", "v|w|y|z|1|2|3|4|5"),
    "a card in spaces": ("B I N G O\n1 2 3 4 5", "1|2|3|4|5"),
    "a grid": ("Zoo bingo\nant\tbee\tcow\ndog\teel\tfox\ngnu", "ant|bee|cow|dog|eel|fox|gnu"),
    "weeks": ("Week 1,Week 2\nant,bee\ncow,", "Week 1/ant|Week 2/bee|Week 1/cow"),
    "a Markdown table": (
        "Here you go:\n\n| # | Word | Meaning |\n|---|:--|--:|\n| 1 | **loup** | wolf |\n"
        "| 2 | ours | a \\| b |\n\nAnything else",
        "loup=wolf|ours=a | b",
    ),
    "a title above number one": ("Beasts\n1. ant\n2. bee\n\nThanks!", "ant|bee"),
    "a title with no gap": ("Spelling list for Monday\nant\nbee", "ant|bee"),
    "weeks as headings": ("Week 1\nant\n\nWeek 2\nbee", "Week 1/ant|Week 2/bee"),
    "spaced headings": ("Pets\n\n- cat\n- dog\n\nFarm\n\n- ox", "Pets/cat|Pets/dog|Farm/ox"),
    "ragged semicolons": ("ant;bee;cow\ndog;eel", "ant|bee|cow|dog|eel"),
    "numbered columns": ("1. ant\t3. cow\n2. bee    4. dog", "ant|cow|bee|dog"),
    "numbered columns, tabbed out": ("1. ant\t\t3. cow\n2. bee\t\t\t4. dog", "ant|cow|bee|dog"),
    "numbered columns from Word": ("1.\tant\t3.\tcow\n2.\tbee\t4.\tdog", "ant|cow|bee|dog"),
    "aligned columns": ("ant  bee  sea cow\ndog  eel  fox", "ant|bee|sea cow|dog|eel|fox"),
    "a run after a sentence": ("Sure, here you go: ant, bee, cow", "ant|bee|cow"),
    "a run in brackets": ("[ant, bee, cow]", "ant|bee|cow"),
    "punctuated bullets": ("- ant,\n- bee,\n- cow", "ant|bee|cow"),
    "a total": ("Word,Count\nant,2\nbee,3\nTotal,5", "ant|bee"),
    "a padded column": ("Words,,\nant,,\nbee,,", "ant|bee"),
    "an unknown header": ("Beast,Noise\nox,moo\nbee,hum\ncat,mew", "ox=moo|bee=hum|cat=mew"),
    "a dash in a cell": ("word,clue\n- less,minus\nmore,plus", "- less=minus|more=plus"),
    "terminal colours": ("\x1b[32mant\x1b[0m\nbee", "ant|bee"),
    "a Markdown card": ("|B|I|N|G|O|\n|-|-|-|-|-|\n|v|w|**FREE**|y|z|", "v|w|y|z"),
}


@pytest.mark.parametrize("kind", KEPT_AS_TYPED)
def test_plain_lines_are_kept_as_typed(kind):
    reading = read_text(KEPT_AS_TYPED[kind])
    assert outline_of(reading) == KEPT_AS_TYPED[kind].split("\n")
    assert not reading.skipped


@pytest.mark.parametrize("kind", SPLIT)
def test_layouts(kind):
    text, expected = SPLIT[kind]
    assert "|".join(outline_of(read_text(text))) == expected


@pytest.mark.parametrize("kind", SPLIT)
def test_a_file_reads_as_its_paste_does(kind):
    text = SPLIT[kind][0]
    saved = text.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-16")
    assert read_file(saved).pool == read_text(text).pool


def test_repeats_ignore_case_and_spacing_but_not_accents():
    reading = read_text("Ice cream\nICE  CREAM \ncote\ncôte\nco\u0302te")
    assert outline_of(reading) == ["Ice cream", "cote", "côte"]
    assert reading.summary.startswith("5 read, 3 different, 2 repeats: “ICE  CREAM” (line 2), ")
    assert "Merged 2 repeats" in reading.notes[0]


def test_a_repeat_with_another_clue_is_reported():
    reading = read_text("Answer,Question\n12,3 × 4\n12,2 × 6")
    assert outline_of(reading) == ["12=3 × 4"]
    assert any("another clue" in note and "line 3" in note for note in reading.notes)


def test_skipped_lines_are_listed_by_number_with_the_reason():
    reading = read_text(f"Sure, here is your list:\n\n- ant\n- {'x' * 121}\n- {'y' * 120}\n***")
    assert outline_of(reading) == ["ant", "y" * 120]
    assert [(skip.place.number, skip.reason) for skip in reading.skipped] == [
        (1, "it is a sentence that introduces the list"),
        (4, "it has 121 characters, and an entry can have 120"),
        (6, "it is a rule"),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("we go up", "split at the spaces"),
        ("1. ant\n2. bee", "dropped from 2 lines"),
        ("Lima, Peru\nOslo, Norway", "commas in it were kept"),
        ("Queen - Flash\nAbba - Waterloo", "Entry - clue"),
        ("loup\twolf\nours\tbear", "Clues are from column 2"),
        ("Autumn\n\nleaf\nmist\nfog", "is an entry, not a title"),
        ("Beast,Noise\ncow,moo", "No header was recognised"),
        ("Word,Page\nant,4", "Not used: column 2"),
        ("a\0nt\nb\ud800ee", "removed: line 1, line 2"),
    ],
)
def test_a_guess_is_never_silent(text, said):
    assert said in " ".join(read_text(text).notes)


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("we go up", Choices(Separator.LINES), "we go up"),
        ("1. ant\nPets:\n---", Choices(Separator.AS_TYPED), "1. ant|Pets:|---"),
        ("ant bee\ncow", Choices(Separator.SPACE), "ant|bee|cow"),
        ("ant, bee\ncow\ndog", Choices(Separator.COMMA), "ant|bee|cow|dog"),
        ("Lima, Peru\nOslo, Norway", Choices(Separator.COMMA), "Lima=Peru|Oslo=Norway"),
        ("Abba - SOS\nBlur - Tender", Choices(Separator.DASH), "Abba=SOS|Blur=Tender"),
        ("2 × 3 = 6\n2 × 4 = 8", Choices(Separator.EQUALS, column="2"), "6=2 × 3|8=2 × 4"),
        ("a\tb\nc\td", Choices(column="all"), "a|b|c|d"),
        ("a\tb\nc\td", Choices(clue_column="none"), "a|c"),
        ("a\tb\tc\nd\te\tf", Choices(clue_column="3"), "a=c|d=f"),
        ("Beast,Noise\ncow,moo", Choices(column="noise", clue_column="BEAST"), "moo=cow"),
        ("Beast,Noise\ncow,moo", Choices(header=True), "cow=moo"),
        ("word,clue\ncow,moo", Choices(header=False), "word=clue|cow=moo"),
        ("Pets\tFarm\ncat\tox", Choices(column="all", header=True), "Pets/cat|Farm/ox"),
        ("ant\nWell, no\nbee", Choices(column="1"), "ant|Well, no|bee"),
    ],
)
def test_choices_overrule_the_guess(text, choices, expected):
    assert "|".join(outline_of(read_text(text, choices=choices))) == expected


@pytest.mark.parametrize(
    ("text", "choices", "said"),
    [
        (" \n\n", Choices(), "No entries"),
        ("Word,Clue", Choices(header=True), "No entries"),
        ("x" * 200, Choices(), "200 characters"),
        ("a,b\nc,d", Choices(column="3"), "no column “3”"),
        ("a,b\nc,d", Choices(column="0"), "counted from 1"),
        ("Word,Clue\nc,d", Choices(clue_column="Hint"), "2: Clue"),
        ("a,b\nc,d", Choices(column="1", clue_column="1"), "own column"),
    ],
)
def test_refusals_name_the_cause(text, choices, said):
    with pytest.raises(RefusalError, match=said):
        read_text(text, choices=choices)
