"""Built-in pictures, finding them by name, and making uploads fit to keep. No Django.

Importing this loads no library and reads no file, so that word cards pay nothing for it.
"""

from games.pictures._built_in import built_in, by_code, code_of, drawing_of, font_folder, has_emoji
from games.pictures._finding import name_of, picture_for, search, suggestions, with_pictures
from games.pictures._names import entry_name, is_hidden_file
from games.pictures._outlines import outline_key, outline_of, paled
from games.pictures._photos import PreparedPhoto, prepare_photo

__all__ = [
    "PreparedPhoto",
    "built_in",
    "by_code",
    "code_of",
    "drawing_of",
    "entry_name",
    "font_folder",
    "has_emoji",
    "is_hidden_file",
    "name_of",
    "outline_key",
    "outline_of",
    "paled",
    "picture_for",
    "prepare_photo",
    "search",
    "suggestions",
    "with_pictures",
]
