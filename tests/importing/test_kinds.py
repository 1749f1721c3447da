"""Each general rule, on varied sources. An expected entry is written "category/text=clue"."""

import pytest

from games.importing import Choices, read_file, read_text
from games.rules.errors import RefusalError
from tests.support.lists import outline_of

BEASTS = "otter\tswims in rivers\nmole\tdigs\nwren\tsings"
BEASTS_READ = "otter=swims in rivers|mole=digs|wren=sings"

HEADERS = {
    **{
        header: (f"{header}\n{BEASTS}", BEASTS_READ)
        for header in (
            "Key word\tDefinition",
            "Key Vocabulary\tMeaning",
            "Science term\tStudent-friendly definition",
            "Name:\tDate:\nVocabulary Words\tDefinitions",
            "Name: ______\tClass: ____",
            "target word\twhat it means",
            "suomi\tenglanti",
            "angielski\tpolski",
            "английский\tрусский",
            "영어\t한국어",
            "Eläin\tKuvaus",
            "動物\t説明",
        )
    },
    "over numbering": (
        "No.\tKey word\tWhat it means\n1\troot\tdrinks\n2\tleaf\tfeeds",
        "root=drinks|leaf=feeds",
    ),
    "over numbers": ("sana;taso\nkoira;1\nkissa;2\nhevonen;1", "koira|kissa|hevonen"),
    "over another script": ("slovo,preklad\nmačka,猫\npes,犬\nvták,鳥", "mačka=猫|pes=犬|vták=鳥"),
    "over sentences": (
        "Begrepp\tFörklaring\nÖ\tLand med vatten runt om.\nÄlv\tEn stor flod i norr.\n"
        "Dal\tLåg mark mellan berg.",
        "Ö=Land med vatten runt om.|Älv=En stor flod i norr.|Dal=Låg mark mellan berg.",
    ),
    "in capitals": (
        "FLEUVE\tVILLE\nSeine\tParis\nTibre\tRome\nRhin\tBâle",
        "Seine=Paris|Tibre=Rome|Rhin=Bâle",
    ),
    "over capitals": ("Français;Allemand\nChien;Hund\nChat;Katze", "Chien=Hund|Chat=Katze"),
    "with a dash": ("Term - Definition\notter - swims\nmole - digs", "otter=swims|mole=digs"),
}
# None of these starts with a header.
FIRST_ENTRIES = [
    "French\tfrançais\nGerman\tallemand\nSpanish\tespagnol",
    "answer\trespuesta\nbook\tlibro\npen\tpluma",
    "word\tmot\nline\tligne\npage\tfeuille",
    "last name\tnom de famille\nage\tâge\nstreet\true",
    "Term\tA number in a sequence\nSum\tThe result of adding\nMean\tAn average",
    "Root word\tThe basic meaning\nPrefix\tGoes before\nSuffix\tGoes after",
    "Theme\tMain idea\nPlot\tWhat happens in the story\n"
    "Setting\tWhere and when it happens\nHero\tWho it is about",
    "Paris\tFrance\nRome\tItaly\nOslo\tNorway\nBern\tSwitzerland",
    "Monday\tlundi\nweek\tsemaine\nmonth\tmois\nyear\tan",
    "I\tich\nyou\tdu\nwe\twir\nthey\tsie",
    "DNA\tGenetic material\ncell\tThe smallest unit of life\n"
    "gene\tA part of a chromosome\ntrait\tA feature passed on",
    "USA\tDC\nFrance\tParis\nPeru\tLima\nChad\tN'Djamena",
    "DVD\tDVD\nbook\t本\ndesk\t机\ncat\t猫",
    "Hydrogen\t1\nHelium\t2\nLithium\t3",
    "English\tMonday\nMaths\tTuesday\nArt\tFriday",
    "Love Song\tThe Moths\nSlow Tide\tPier Nine\nNorth\tAda Vale",
    "H2O\twater\nCO2\tcarbon dioxide\nC6H12O6\tglucose",
    "25000\ttwenty-five thousand\n310000\tthree hundred and ten thousand",
    "1066\tHastings\n1215\tMagna Carta\n1666\tGreat Fire",
    "<b>\tbold\n<br>\tline break\n&nbsp;\tfixed space\n</p>\tends a paragraph",
]
IDENTIFIERS = {
    "ISO moments": (
        "North,2025-01-03T10:00:00+01:00\nTide,2025-01-04T11:00:00+01:00",
        "North|Tide",
    ),
    "moments": (
        "Zeit,Vorschlag\n03.11.2025 09:12:44,Kuchen\n04.11.2025 10:00:01,Stau",
        "Kuchen|Stau",
    ),
    "ISBNs": ("978-0-00-000000-2\tRed Fox\n979-1-11-111111-6\tSoup", "Red Fox|Soup"),
    "addresses": (
        "https://example.org/1,Slow Tide\nhttps://example.org/2,North",
        "Slow Tide|North",
    ),
    "codes": ("W001\tant\tsmall\nW002\tbee\thums", "ant=small|bee=hums"),
    "UUIDs": (
        "key,tier\n0b7e6c1a-52f4-4c1e-9d55-1f0c2a7b9e11,Hund\n"
        ""
        "7c1d2e3f-0a9b-4c8d-8e7f-6a5b4c3d2e1f,Katze",
        "Hund|Katze",
    ),
    "long numbers": ("1698765432101\tloup\twolf\n1698765439876\tours\tbear", "loup=wolf|ours=bear"),
    "under an entry's name": ("name,label\nitem_001,Sword\nitem_002,Shield", "Sword|Shield"),
    "numbering from the middle": (
        "21,ant,small\n22,bee,hums\n23,cow,moos",
        "ant=small|bee=hums|cow=moos",
    ),
    "alone": (
        "https://example.org/a\nhttps://example.org/b",
        "https://example.org/a|https://example.org/b",
    ),
}
PLAYLISTS = {
    "URIs first": (
        '"Track URI","Track Name","Artist URI(s)","Artist Name(s)","Album Name",'
        '"Album Artist Name(s)"\n'
        '"spotify:track:1a","North","spotify:artist:9z","Ada Vale","Maps","Various"',
        "North=Ada Vale",
    ),
    "a type and a playlist": (
        "Track name,Artist name,Album,Playlist name,Type,ISRC\n"
        "North,Ada Vale,Maps,Party,Playlist,GBAAA2100001\n"
        "Tide,Pier Nine,Sea,Party,Playlist,GBAAA2100002",
        "North=Ada Vale|Tide=Pier Nine",
    ),
    "artist first": (
        "#,Artist,Song,BPM\n1,Ada Vale,North,120\n2,Pier Nine,Tide,98",
        "North=Ada Vale|Tide=Pier Nine",
    ),
    "in French": (
        "URI du titre,Nom du titre,Nom de l'album,Nom(s) de l'artiste\n"
        "spotify:track:1a,Nord,Cartes,Ada Vale\nspotify:track:2b,Marée,Mer,Quai Neuf",
        "Nord=Ada Vale|Marée=Quai Neuf",
    ),
    "in German": (
        "Track-URI,Track-Name,Album-Name,Künstlername(n)\n"
        "spotify:track:1a,Nord,Karten,Ada Vale\nspotify:track:2b,Flut,Meer,Kai Neun",
        "Nord=Ada Vale|Flut=Kai Neun",
    ),
    "one name, two songs": (
        "Title,Artist\nHello,Ada Vale\nhello,Pier Nine\nTide,Pier Nine\nTide,Pier Nine",
        "Hello (Ada Vale)=Ada Vale|hello (Pier Nine)=Pier Nine|Tide=Pier Nine",
    ),
    "M3U": (
        '#EXTM3U\n#EXTINF:-1 logo="a,b",Ada Vale - Hello\na.mp3\n#EXTINF:9,Pier Nine - Hello\n'
        "http://example.org/b\n#EXTALB:Sea\nC:\\Music\\03 The Moths - Yes, Again.flac",
        "Hello (Ada Vale)=Ada Vale|Hello (Pier Nine)=Pier Nine|Yes, Again=The Moths",
    ),
    "M3U with the title first": (
        "#EXTM3U\n#EXTINF:9,North - Ada Vale\nAda Vale/03 North.m4a\n"
        "#EXTINF:9,Tide - Live - Pier Nine\nPier Nine/01 Tide - Live.m4a",
        "North=Ada Vale|Tide - Live=Pier Nine",
    ),
    "only paths": ("music/01 North.mp3\nmusic/02 Tide.mp3", "North|Tide"),
    "a clue's name for a track": (
        "Pista,Cantante,Album\nNorte,Ada,Mapas\nMarea,Sol,Mar",
        "Norte=Ada|Marea=Sol",
    ),
    "M3U without artists": (
        "#EXTM3U\n#EXTINF:1,North - Live\na.mp3\nmusic/99 Kites.mp3\n02 - Tide.ogg",
        "North - Live|99 Kites|Tide",
    ),
}
STRAYS = {
    "commas padded to a column": (
        "ox,     boeuf\nbadger, blaireau\nant,    fourmi",
        "ox=boeuf|badger=blaireau|ant=fourmi",
    ),
    "a glossary along a line": (
        "ox - boeuf; ant - fourmi; owl - hibou",
        "ox=boeuf|ant=fourmi|owl=hibou",
    ),
    "a third cell in the second row": (
        "noun\ta name\nverb\ta doing\tword\nadverb\ttells how\nclause\thas a verb",
        "noun=a name|verb=a doing|adverb=tells how|clause=has a verb",
    ),
    "spaces for a tab": (BEASTS.replace("mole\t", "mole    "), BEASTS_READ),
    "a colon before each tab": (BEASTS.replace("\t", ":\t"), BEASTS_READ),
    "each clue under its entry": (
        "otter\nswims in rivers\n\nmole\ndigs all day\n\nwren\nsings loudly",
        "otter=swims in rivers|mole=digs all day|wren=sings loudly",
    ),
    "categories in blocks": (
        "Birds:\nwren on a wall\n\nFish:\npike in a pond\n\nBugs:\nant on a leaf",
        "Birds/wren on a wall|Fish/pike in a pond|Bugs/ant on a leaf",
    ),
    "a doubled tab": (
        "ant\tfourmi\nbee\t\tabeille\ncow\tvache",
        "ant=fourmi|bee=abeille|cow=vache",
    ),
    "tabs that align": (
        "ox\t\t\tbœuf\nhorse\t\tcheval\nbutterfly\tpapillon",
        "ox=bœuf|horse=cheval|butterfly=papillon",
    ),
    "a tab in front": (
        "ant\tfourmi\n\tbee\tabeille\ncow\tvache",
        "ant=fourmi|bee=abeille|cow=vache",
    ),
    "a cell too many": (
        "\n".join(f"a{n}x\tb{n}y" + "\tnote" * (n < 2) for n in range(9)),
        "|".join(f"a{n}x=b{n}y" for n in range(9)),
    ),
    "a doubled comma": (
        "ant,fourmi\nbee,,abeille\ncow,vache\nhen,poule",
        "ant=fourmi|bee=abeille|cow=vache|hen=poule",
    ),
    "a tab after a comma": ('ant,\tsmall\nbee,\t"hums, stings"', "ant=small|bee=hums, stings"),
    "tabs before a bar": ("ox\t\t| moos\nhorse\t| neighs", "ox=moos|horse=neighs"),
    "a tab after one semicolon": ("text;weight;seen\nlate;\t2;x\nmute;\t1;y", "late=x|mute=y"),
    "a total beside categories": (
        "Word,Topic,Count\nox,Farm,2\nelk,Wild,3\nTotal,,5",
        "Farm/ox|Wild/elk",
    ),
    "one value throughout": ("Word,Seen\nox,yes\nelk,yes\nant,yes\nbee,yes", "ox|elk|ant|bee"),
    "a space after a semicolon": (
        "phrase; weight\nlate start; 2\nno sound; 1",
        "late start|no sound",
    ),
    "a comma in a clue": (
        "ant,small\nbee,hums, stings, flies\ncow,moos",
        "ant=small|bee=hums, stings, flies|cow=moos",
    ),
    "a comma in a middle cell": (
        "word,clue,topic\nbee,hums, stings,Small\ncow,moos,Big",
        "Small/bee=hums, stings|Big/cow=moos",
    ),
    "a semicolon in a clue": (
        "Igel;hat Stacheln; schläft viel\nReh;lebt im Wald\nAal;lebt im Fluss",
        "Igel=hat Stacheln; schläft viel|Reh=lebt im Wald|Aal=lebt im Fluss",
    ),
    "a number in a clue": (
        "kilo,is worth 1,000 grams\nhour,lasts sixty minutes\n"
        "week,has seven days\n"
        "year,has twelve months",
        "k"
        "ilo=is worth 1,000 grams|hour=lasts sixty minutes|"
        "week=has seven days|year=has twelve months",
    ),
    "a clue's second line": (
        "Otter\tSwims well\nand eats fish\nMole\tDigs\n(mostly at night)",
        "Otter=Swims well and eats fish|Mole=Digs (mostly at night)",
    ),
    "numbered senses": (
        "bank\t1. a shore\n2. a lender\nbat\t1. a club\n2. a flier",
        "bank=1. a shore 2. a lender|bat=1. a club 2. a flier",
    ),
    "an example under a clue": (
        "correr\tto run\nElla corre cada día.\ncomer\tto eat\nComemos a las dos.",
        "correr=to run Ella corre cada día.|comer=to eat Comemos a las dos.",
    ),
    "bullets under a comma": (
        "Bird,- has wings\n- lays eggs\nFish,- has gills\n- has fins",
        "Bird=- has wings - lays eggs|Fish=- has gills - has fins",
    ),
    "an empty definition": (
        "otter\tswims in rivers\nsea lion\t\nmole\tdigs",
        "otter=swims in rivers|sea lion|mole=digs",
    ),
    "cards apart": (
        "Otter\tSwims\nDives\n\nMole\tDigs\n\nWren\tSings",
        "Otter=Swims Dives|Mole=Digs|Wren=Sings",
    ),
    "a wrapped glossary": (
        "Otter - a swimmer that\nlives in rivers\nMole - a digger\nWren - a small\nbrown bird",
        "Otter=a swimmer that lives in rivers|Mole=a digger|Wren=a small brown bird",
    ),
    "entries without clues": (
        "otter\tswims\nsea lion\nmole\tdigs\nRobin",
        "otter=swims|sea lion|mole=digs|Robin",
    ),
    "two clues in a plain list": (
        "ant\nbee\thums\nice cream van\ncow\tmoos\nhen\nowl",
        "ant|bee=hums|ice cream van|cow=moos|hen|owl",
    ),
}
SEPARATORS = {
    sign: (BEASTS.replace("\t", sign), BEASTS_READ)
    for sign in (
        "::",
        " :: ",
        "=>",
        " ~ ",
        "~",
        "##",
        "@@",
        " >> ",
        "***",
        "--",
        "%%",
        "||",
        ";;",
        "→",
        "<>",
        " ➜ ",
        "<sep>",
        "＝",
    )
} | {
    "a slash before a definition": (
        "dune/a hill of sand\nbay/a curve of the coast",
        "dune=a hill of sand|bay=a curve of the coast",
    ),
    "a colon with no space": (
        "dune:a hill of sand\nbay:a curve of coast",
        "dune=a hill of sand|bay=a curve of coast",
    ),
    "between cards too": ("ant::small##bee::hums", "ant=small|bee=hums"),
    "after numbers": ("1. 7 × 8 => 56\n2. 6 × 7 => 42", "7 × 8=56|6 × 7=42"),
}
WHOLE_LINES = [
    "The cat ... on the old mat\nA dog ... at the red van\nWe ... to school by bus",
    "go/went\nsee/saw\neat/ate",
    "salt & pepper\nfish & chips\nrock & roll",
    "ada@example.org\nbo@example.org",
    "std::map\nstd::set\nstd::list",
    "I ___ happy\nYou ___ late\nWe ___ here",
    "a <= b\nc <= d\nx <= y",
    "well-known\nice-cold\nup-to-date",
    "Act 1:2 The storm at sea\nAct 2:1 The long way home",
    "1/2\n3/4\n5/8",
]
ANKI = {
    "other tags and entities": (
        "<strong>ox</strong>\t<em>big</em>\nl&apos;&eacute;t&eacute;\tsummer",
        "ox=big|l'été=summer",
    ),
    "a cloze in a sentence": (
        "#html:true\nThe {{c1::<b>Nile</b>::river}} runs through {{c2::Egypt}}.\tExtra",
        "Nile=The ____ runs through Egypt.|Egypt=The Nile runs through ____.",
    ),
    "clozes with no settings": (
        "{{c1::Oslo}} is in Norway\nBees make {{c1::honey}}",
        "Oslo=____ is in Norway|honey=Bees make ____",
    ),
    "a cloze after a deck": (
        "#separator:tab\n#html:false\n#deck column:1\nSpace\tWe orbit {{c1::the Sun}}\t",
        "Space/the Sun=We orbit ____",
    ),
    "HTML with semicolons": (
        'chat;"<div>cat</div><img src=""a.jpg"">"\nchien[sound:b.mp3];dog',
        "chat=cat|chien=dog",
    ),
    "saved again by Excel": (
        "#separator:tab,\n#html:true,\n<b>chat</b>,cat\nchien,dog",
        "chat=cat|chien=dog",
    ),
    "sounds in one field": ("chat [sound:a.mp3]\nchien [sound:b.mp3]", "chat|chien"),
    "entities": ("R&amp;B\tmusic\nl&#x27;eau\twater&nbsp;", "R&B=music|l'eau=water"),
}
TRANSLATIONS = {
    "by their codes": ("id,de,en,art\n1,Haus,house,n\n2,rot,red,adj", "Haus=house|rot=red"),
    "by suffixes": ("word_es,word_en,gender\ncasa,house,f\nsol,sun,m", "casa=house|sol=sun"),
    "after a number": (
        "Lektion;Deutsch;Englisch;Notiz\n1;Hund;dog;m\n1;Katze;cat;f",
        "Hund=dog|Katze=cat",
    ),
    "round a column": ("Español,Género,Inglés\nperro,m,dog\ncasa,f,house", "perro=dog|casa=house"),
    "round a reading": (
        "Chinese\tPinyin\tEnglish\n山\tshān\thill\n水\tshuǐ\twater",
        "山=hill|水=water",
    ),
    "beside an example": (
        "Dutch,English,Example phrase\nhond,dog,de hond blaft\nkat,cat,de kat slaapt",
        "hond=dog|kat=cat",
    ),
    "with no header": ("hond,dog,1\nkat,cat,3\nvis,fish,2", "hond=dog|kat=cat|vis=fish"),
}
FENCES = {
    "a sample": (
        '## Pets\n- cat\n- dog\n## Farm\n- ox\n\n```json\n{"size": 5, "free": true}\n```',
        "Pets/cat|Pets/dog|Farm/ox",
    ),
    "a list, with tips": (
        "```\nant\nbee\ncow\ndog\n```\n- Print them all.\n- Cut them out.\n- Have fun!",
        "ant|bee|cow|dog",
    ),
}
KINDS = HEADERS | IDENTIFIERS | PLAYLISTS | STRAYS | SEPARATORS | ANKI | TRANSLATIONS | FENCES


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_pasted_and_as_windows_saves_it(kind):
    text, expected = KINDS[kind]
    assert "|".join(outline_of(read_text(text))) == expected
    saved = (text + "\n").replace("\n", "\r\n").encode("utf-8-sig")
    assert "|".join(outline_of(read_file(saved, filename="list.csv"))) == expected


@pytest.mark.parametrize("text", FIRST_ENTRIES)
def test_a_first_entry_is_not_taken_for_a_header(text):
    assert outline_of(read_text(text)) == text.replace("\t", "=").split("\n")


@pytest.mark.parametrize("text", WHOLE_LINES)
def test_a_sign_on_every_line_is_not_always_a_separator(text):
    assert outline_of(read_text(text)) == text.split("\n")


@pytest.mark.parametrize(
    "header",
    [
        "Entry,Clue,Category",
        "Word;Definition",
        "Welsh,English,Topic",
        "Track ID,Track Name,Artist Name(s)",
    ],
)
def test_a_header_alone_is_no_list(header):
    with pytest.raises(RefusalError, match="only a header"):
        read_file(f"{header}\r\n".encode("utf-8-sig"), filename="empty.csv")


@pytest.mark.parametrize("between", [",", "\t", ", "])
def test_too_many_cells_are_refused_as_cells(between):
    with pytest.raises(RefusalError, match="150,000 cells"):
        read_text("\n".join([between.join(["ab"] * 200)] * 751))


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("go/went\nsee/saw", Choices(split_at="/"), "go=went|see=saw"),
        ("ant and bee and sea cow", Choices(split_at=" and "), "ant|bee|sea cow"),
        ("- ox means bœuf\n- hen means poule", Choices(split_at=" means "), "ox=bœuf|hen=poule"),
        ('"a, b",c\nd,e', Choices(split_at=","), "a, b=c|d=e"),
        ("Word,Clue,Note\nox,moos,big", Choices(roles=("", "text")), "moos=ox"),
        ("Word,Clue,Note\nox,moos,big", Choices(roles=("", "", "clue")), "ox=big"),
        ("Word,Clue,Note\nox,moos,big", Choices(roles=("", "", "category")), "big/ox=moos"),
        ("ox\tmoos\nhen\tclucks", Choices(roles=("none",)), "moos|clucks"),
        ("ox\tmoos\nhen\tclucks", Choices(roles=("", "none")), "ox|hen"),
        ("a\tb\tc\nd\te\tf", Choices(roles=("", "none")), "a|c|d|f"),
        ("a\tb\tc\nd\te\tf", Choices(roles=("", "", "clue")), "a=c|d=f"),
        ("Zoo bingo\n\nant\nbee", Choices(header=False), "Zoo bingo|ant|bee"),
        ("Zoo bingo\n\nant\nbee", Choices(header=True), "ant|bee"),
        ("Beasts\nant\nbee", Choices(header=True), "ant|bee"),
    ],
)
def test_one_choice_mends_a_guess(text, choices, expected):
    assert "|".join(outline_of(read_text(text, choices=choices))) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("ice cream hot dog", "split at the spaces"),
        ("Beast,Noise\nox,moo\nbee,hum\ncat,mew", "taken for a header"),
        ("word\tmot\nline\tligne", "may be a header"),
        ("Zoo bingo\n\nant\nbee", "taken for a title"),
        ("go/went\nsee/saw", "choose the separator “/”"),
        ("ion ... has a charge\natom ... has none", "choose the separator “...”"),
        ("ant\tbee\tcow\ndog\teel\tfox", "Every cell"),
        (f"ant\n{'b' * 121}", "too long: line 2"),
        ("Country\tCapital\nPeru\tLima\nChad\tN'Djamena", "may be a header"),
        ("\n".join(f"{c}ek\tTo {c}" for c in "SABCDEF"), "may be a header"),
        (f"Teacher:\tMs Vale\n{BEASTS}", "taken for a title"),
    ],
)
def test_a_doubtful_guess_is_set_apart(text, said):
    assert said in " ".join(read_text(text).doubts)


@pytest.mark.parametrize(
    "text",
    [
        "cat, dog, owl",
        "1. ant\n2. bee",
        BEASTS,
        f"Word\tClue\n{BEASTS}",
        "Peru\tLima\nMali\tBamako",
    ],
)
def test_a_plain_list_raises_no_doubt(text):
    assert read_text(text).doubts == ()


@pytest.mark.parametrize(
    ("text", "likely", "language"),
    [
        ("Rindfleisch\nKäse", ("de", "en"), "de"),
        ("Rindfleisch\nKäse", (), "en"),
        ("Здравствуйте\nкошка\nOK", ("de", "en"), "ru"),
        ("кішка\nпес", ("en", "uk"), "uk"),
        ("cat\ndog", ("ru", "fr"), "fr"),
        ("mačka\npas", ("sr",), "sr"),
        ("γάτα\nσκύλος", ("en",), "el"),
        ("図書館\n学校\nねこ", ("zh-CN",), "ja"),
        ("学校\n先生", ("ja",), "ja"),
        ("學校\n老師", ("zh-TW",), "zh-TW"),
        ("7 × 8\n6 × 7", ("ar",), "ar"),
        ('{"language": "cy", "entries": ["ci"]}', ("de",), "cy"),
    ],
)
def test_the_language_is_the_first_likely_one_that_suits_the_script(text, likely, language):
    assert read_text(text, choices=Choices(likely_languages=likely)).pool.language == language


@pytest.mark.parametrize("top", ["Wildlife, week 3", "River animals:"])
def test_a_first_line_that_is_no_entry_is_not_said_to_be_one(top):
    assert "is an entry" not in " ".join(read_text(f"{top}\n{BEASTS}").doubts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Wildlife\nTeacher:\tMs Vale\nRoom:\t4\n{BEASTS}", BEASTS_READ),
        (f"# Saved: 3 May\nSource: a field guide\n\n{BEASTS}", BEASTS_READ),
        ("# From Ann, Bo, Cy, Di\nsana,taso\nkoira,1\nkissa,2\nsusi,1", "koira|kissa|susi"),
        (
            'ox;moo\nbee;"hum\t"\ncat;mew\nowl;hoot\nhen;cluck',
            "ox=moo|bee=hum|cat=mew|owl=hoot|hen=cluck",
        ),
        ('"word,meaning"\n"ox,big, strong"\n"bee,small"', "ox=big, strong|bee=small"),
        ('"Vale, Ada"\n"Moss, Tom"', "Vale, Ada|Moss, Tom"),
        (f"#separator:tab\n# Saved: 3 May\n{BEASTS}", BEASTS_READ),
        ("term_fi,koodi,status,note\nsusi,,new,\nilves,,old,rare\nkettu,,new,", "susi|ilves|kettu"),
        ("Hangul,Deutsch,English\n물,Wasser,water\n불,Feuer,fire", "물=Wasser|불=Feuer"),
        ("xTqLmwPzR_a,ox\nbKwoRtYzlQe,bee\nPw-zKqmXcvB,cat\nmNbvQwrTzxL,owl", "ox|bee|cat|owl"),
        ("Owls {{c1::<i>hoot</i>}}\nBees {{c1::hum}}", "hoot=Owls ____|hum=Bees ____"),
        ("#EXTM3U\n#EXTIMG:cover\ncover.png\n#EXTINF:9,North\nnorth.mp3", "North"),
    ],
)
def test_what_surrounds_a_table_in_a_file_stays_off_the_cards(text, expected):
    assert "|".join(outline_of(read_file(text.encode(), filename="list.csv"))) == expected


def test_the_switch_puts_back_details_above_a_table():
    reading = read_text(f"Vole:\tswims\n{BEASTS}", choices=Choices(header=False))
    assert len(reading.pool.entries) == 4
