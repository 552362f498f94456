"""Reduce an English word's inflections to one form, which need not be a word itself."""

from functools import lru_cache


def _pairs(table: str) -> dict[str, str]:
    return {form: base for form, _, base in (pair.partition(">") for pair in table.split())}


IRREGULAR = _pairs(
    "sold>sell bought>buy spent>spend paid>pay made>make sent>send lent>lend lost>lose won>win built>build "
    "taught>teach caught>catch brought>bring held>hold kept>keep met>meet ran>run sang>sing sung>sing wrote>write "
    "written>write took>take taken>take gave>give given>give got>get gotten>get grew>grow grown>grow flew>fly "
    "flown>fly drove>drive driven>drive rode>ride ridden>ride drew>draw drawn>draw withdrew>withdraw "
    "withdrawn>withdraw began>begin begun>begin chose>choose chosen>choose broke>break broken>break spoke>speak "
    "spoken>speak seen>see ate>eat eaten>eat fed>feed went>go gone>go goes>go going>go came>come stole>steal "
    "stolen>steal agreed>agree guaranteed>guarantee died>die dying>die tied>tie used>use using>use aged>age "
    "aging>age ageing>age owed>owe owing>owe queued>queue people>person children>child men>man women>woman "
    "salesmen>salesman salespeople>salesperson feet>foot teeth>tooth mice>mouse shelves>shelf halves>half "
    "wives>wife knives>knife indices>index criteria>criterion analyses>analysis diagnoses>diagnosis theses>thesis "
    "alumni>alumnus statuses>status bonuses>bonus campuses>campus buses>bus viruses>virus gases>gas lenses>lens "
    "aliases>alias focused>focus quizzes>quiz ids>id ads>ad pos>po skus>sku menus>menu kpis>kpi taxis>taxi "
    "apis>api cpus>cpu gpus>gpu tvs>tv pcs>pcs"
)
# Stripping these would merge different things: a rating is no rate, and training is no train.
_WHOLE = (
    "rating building booking training marketing accounting engineering listing meeting parking housing clothing "
    "morning evening ceiling heading setting posting banking catering nursing funding holding reading recording "
    "painting drawing wedding seating landing boarding saving earning outstanding pending during spring string "
    "thing nothing something anything everything beijing nanjing chongqing kunming united hundred news series "
    "species goods premises always does canvas alias lens texas saas physics economics mathematics logistics "
    "analytics electronics politics athletics diabetes roas corps inning topping plating imaging zoning sighting "
    "ruling tracking trailing futures qualifying"
)
_KEPT = frozenset(_WHOLE.split())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The form that a lower-case word shares with its plural, -ed and -ing. A stem is its own stem."""
    if not (word.isascii() and word.isalpha()):
        return word
    while (shorter := _strip(word)) != word:
        word = shorter
    return word


def _strip(word: str) -> str:
    if word in IRREGULAR:
        return IRREGULAR[word]
    if len(word) <= 3 or word in _KEPT:
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s"):
        return word if word.endswith(("ss", "us", "is")) else word[:-1]
    for ending in ("ed", "ing"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 2 and not word.endswith("eed") and "v" in _shape(root):
            if root[-1] == root[-2] and root[-1] in "bdgmnprt" and len(root) > 3:
                return root[:-1]
            return root + "e" if _needs_e(root) else root
    if word.endswith("ie"):
        return word[:-2] + "y"
    if word.endswith("e") and not word.endswith("ee") and not _needs_e(word[:-1]):
        return word[:-1]
    if word.endswith("ll") and _shape(word).count("vc") > 1:
        return word[:-1]
    return word


def _shape(word: str) -> str:
    """The word as consonants and vowels. The u of "quote" is a consonant."""
    return "".join("v" if char in "aeiouy" else "c" for char in word.replace("qu", "qw"))


def _needs_e(root: str) -> bool:
    """A final e stays where it tells words apart (plane, plan), and after an s that would pass for a plural."""
    if root.endswith("s"):
        return not root.endswith("ss")
    shape = _shape(root)
    return shape.count("vc") == 1 and shape.endswith("cvc") and root[-1] not in "wx"
