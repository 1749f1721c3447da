"""What people call their columns."""

import re
from enum import Enum, auto

from games.rules.wordlists import text_key


class Role(Enum):
    ENTRY = auto()
    CLUE = auto()
    CATEGORY = auto()
    LEAST = auto()
    MOST = auto()
    FALLBACK = auto()
    # A header, but one that says nothing of which column is which.
    LANGUAGE = auto()
    OTHER = auto()


# Seldom anything but a header, so one of them is enough to tell that a row is one.
_SURE = (
    "entry,entries,word,term,phrase,vocabulary,vocab,buzzword,keyword,spelling,wordlist,"
    "word list,vocabulary word,vocab word,spelling word,sight word,bingo word,bingo square"
)
# Within a role, the better name comes first.
_NAMES = {
    Role.ENTRY: f"{_SURE},text,answer,front,square,item,goal,mot,terme,wort,wörter,begriff,vokabel,"
    "palabra,término,parola,palavra,woord,słowo,слово,单词,词语,単語,단어,كلمة,الكلمة,réponse,"
    "antwort,respuesta,name,title,song,label,value,content",
    Role.CLUE: "clue,definition,meaning,hint,question,translation,back,prompt,problem,description,"
    "définition,indice,traduction,bedeutung,hinweis,übersetzung,frage,definición,pista,"
    "significado,traducción,pregunta,definizione,definição,betekenis,vertaling,перевод,значение,"
    "artist,意思,释义,意味,뜻,المعنى",
    Role.CATEGORY: "category,categories,group,topic,theme,type,section,deck,kind,catégorie,thème,"
    "kategorie,gruppe,thema,categoría,categoria,categorie,tema,категория,类别,分类,カテゴリ",
    Role.LEAST: "least,min,minimum",
    Role.MOST: "most,max,maximum",
    Role.FALLBACK: "fallback",
    Role.LANGUAGE: "english,french,spanish,german,italian,portuguese,dutch,latin,welsh,irish,"
    "polish,russian,greek,arabic,hebrew,hindi,chinese,japanese,korean,français,anglais,español,"
    "inglés,deutsch,englisch,italiano,pinyin,hanzi,kanji,kana,romaji,simplified,traditional",
    Role.OTHER: "#,no,nr,n°,number,id,guid,index,rank,note,notetype,comment,tag,level,difficulty,"
    "points,score,count,frequency,weight,date,image,picture,audio,url,link,source,example,"
    "sentence,example sentence,part of speech,pos,pronunciation,unit,week,lesson,page,status",
}
_KNOWN = {
    name: (role, rank)
    for role, names in _NAMES.items()
    for rank, name in enumerate(names.split(","))
}


def role_of(name: str) -> Role | None:
    known = _KNOWN.get(_plain(name))
    return known[0] if known else None


def rank_of(name: str) -> int:
    return _KNOWN[_plain(name)][1]


def is_sure_header(name: str) -> bool:
    return role_of(name) is Role.ENTRY and rank_of(name) <= _SURE.count(",")


def _plain(name: str) -> str:
    """A name such as "Word(s):", "WORDS" or "entry_text" as it stands in the table."""
    key = re.sub(r"\(.*\)", "", text_key(name[:60])).replace("_", " ").strip(" *:.")
    shorter = (key.removesuffix("s"), key.removesuffix(" text"), key.removesuffix(" name"))
    return next((form for form in (key, *shorter, key.split("/")[0]) if form in _KNOWN), key)
