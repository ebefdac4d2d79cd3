"""The words that decide whether a full stop ends a sentence.

Each is lower-case ASCII, of eight letters at most. Changing one changes scores.
"""

# A name follows these, as it follows an initial, so a capital proves nothing.
TITLES = """
adm atty brig capt cdr cf cmdr col cpl det dott dr dra drs fr ft gen gov hon hr insp lt maj messrs
mlle mme mr mrs ms mt mx pres prof pvt rep rev sen sgt sr sra srta st supt viz vs
"""

# After a title or an initial, one of these with a capital does start a sentence.
OPENERS = """
a after although an and as at but for he her his however i if in it its many on our she so some that
the their then there these they this those we what when while yet you
"""

# These end a sentence only before a capital.
ABBREVIATIONS = """
al approx apr assn aug ave avg blvd bros bzw ca co corp dec dept eq eqs esp etc feb fig figs ggf inc
incl jan jr jul jun lb lbs ltd nov oct oz pp resp sep sept spp univ usw vgl vol vols
"""

# Ordinary words, which are abbreviations only before a number.
BEFORE_NUMBERS = "art ch chap mar no nos nr para ref refs sec tel"
