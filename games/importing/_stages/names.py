"""What people call their columns. A field of an entry that is not here goes by its own name."""

import re
from functools import lru_cache

from games.importing.choices import CATEGORY, CLUE, ENTRY, LEAVE_OUT, QUOTA_ROLES
from games.rules.wordlists import ENTRY_FIELDS, text_key

EXPORT_HEADER = ("Entry", "Clue", "Category")
# Seldom anything but a header, so one of them is enough to tell that a row is one.
_SURE = (
    "entry,entries,word,term,phrase,vocabulary,vocab,buzzword,keyword,key word,spelling,wordlist,"
    "word list,vocabulary word,vocab word,spelling word,sight word,bingo word,bingo square"
)
_ARTISTS = (
    "artist,performer,singer,band,artiste,interprète,artista,intérprete,cantante,künstler,"
    "interpret,artiest,wykonawca,исполнитель,アーティスト,歌手"
)
# What a table of facts is often about. Each could as well be an entry, so gives only a doubt.
_SUBJECTS = (
    "country,capital,capital city,state,city,element,symbol,formula,author,event,inventor,animal,"
    "singular,plural,infinitive,past tense,opposite,synonym,antonym,abbreviation,land,hauptstadt,"
    "pays,capitale,país,paese,hoofdstad,kraj,stolica,страна,столица"
)
# Within a role, the better name comes first. Other languages follow the semicolon.
_NAMES = {
    ENTRY: f"{_SURE},text,answer,front,square,item,goal,concept,song,song title,track title,"
    "track name,name,title,track,label,value,content;mot,terme,wort,wörter,begriff,fachbegriff,"
    "vokabel,vokabeln,palabra,término,parola,termine,palavra,termo,woord,begrip,ord,słowo,slovo,"
    "pojem,слово,термин,单词,词语,単語,단어,كلمة,الكلمة,réponse,antwort,respuesta,resposta,risposta,"
    "pojęcie,słówko,slovíčko,begrepp,begreb,szó,kelime,cuvânt,λέξη,"
    "titre,titel,título,titolo,canción,brano,nom",
    CLUE: "clue,definition,meaning,means,hint,question,translation,back,prompt,problem,description,"
    "explanation;définition,indice,traduction,bedeutung,erklärung,hinweis,übersetzung,frage,"
    "definición,pista,significado,traducción,pregunta,pergunta,domanda,definizione,definição,"
    "definicja,znaczenie,tłumaczenie,definice,význam,překlad,definitie,uitleg,significato,tradução,"
    "traduzione,förklaring,forklaring,jelentés,anlam,anlamı,definiție,ορισμός,значення,переклад,"
    f"betekenis,vertaling,перевод,значение,определение,意思,释义,意味,뜻,المعنى,{_ARTISTS}",
    CATEGORY: "category,categories,group,topic,theme,type,section,deck,kind;catégorie,thème,"
    "kategorie,gruppe,thema,categoría,categoria,categorie,tema,категория,类别,分类,カテゴリ",
    "least": "least,min,minimum",
    "most": "most,max,maximum",
    "fallback": "fallback",
    LEAVE_OUT: "#,no,nr,n°,number,id,guid,uri,isrc,index,rank,note,notetype,comment,tag,level,"
    "difficulty,points,score,count,frequency,weight,date,image,audio,url,link,source,"
    "example,sentence,part of speech,pos,class,pronunciation,unit,week,lesson,page,status,album,"
    "gender,playlist,genre,duration,year,pinyin,romaji,kana,traditional,chance,lektion,leçon,lección",
}
_KNOWN = {
    name: (role, rank, rank > names.split(";")[0].count(","))
    for role, names in _NAMES.items()
    for rank, name in enumerate(re.split("[,;]", names))
}
_KNOWN |= {field: (field, 0, False) for field in ENTRY_FIELDS if field not in _NAMES}


def role_of(name: str, *, exactly: bool = False) -> str:
    """The role that a name gives, if any. "Science term" gives that of "term", but not exactly."""
    key = _plain(name) if exactly else _key(name)
    return _KNOWN[key][0] if key in _KNOWN else ""


def rank_of(name: str) -> tuple[bool, int]:
    return _plain(name) not in _KNOWN, _KNOWN[_key(name)][1]


def is_sure_header(name: str) -> bool:
    return _plain(name) in _SURE.split(",")


def names_a_role(name: str) -> bool:
    """Beyond doubt, unlike "name" or "track", which may head a column of identifiers."""
    return is_sure_header(name) or _plain(name) in (*ENTRY_FIELDS, *QUOTA_ROLES, "answer")


def names_a_subject(name: str) -> bool:
    return _plain(name) in _SUBJECTS.split(",")


def names_artists(name: str) -> bool:
    return _key(name) in _ARTISTS.split(",")


def are_translations(names: list[str]) -> bool:
    """As "answer" and "réponse" are, which a vocabulary list may well start with."""
    known = [_KNOWN.get(_key(name), ("", 0, False)) for name in names]
    return len({role for role, *_ in known}) == 1 and len({each[2] for each in known}) == 2


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    """A name such as "Word(s):", "WORDS" or "entry_text" as it stands in the table."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_|\b-\b", " ", name[:60])
    key = re.sub(r"\([^()]*\)", "", text_key(spaced)).strip(" *:.")
    shorter = (key.removesuffix("s"), key.removesuffix(" text"), key.removesuffix(" name"))
    return next((form for form in (key, *shorter, key.split("/")[0]) if form in _KNOWN), key)


def _key(name: str) -> str:
    """A short name that is not known goes by its last word, or else by its first."""
    words = re.split(r"[ '’]", key := _plain(name))
    if key in _KNOWN or len(words) > 4 or words[0] in ("a", "an", "the", "to"):
        return key
    aside = [word for word in words if word in ("id", "uri", "url", "album")]
    return next(filter(_KNOWN.__contains__, map(_plain, (*aside, words[-1], words[0]))), key)
