"""The spelling of talk about a position, in lower case with no apostrophes. `ideas` has what the words mean."""

_NUMBER_WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen
"""
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())} | {
    "nil": 0,
    "ace": 1,
    "deuce": 2,
    "trey": 3,
}

_SPELLINGS = {
    "13 point": "midpoint midpt mid middy",
    "7 point": "barpoint barpt",
    "1s": "ones aces",
    "2s": "twos deuces ducks",
    "3s": "threes treys",
    "4s": "fours",
    "5s": "fives",
    "6s": "sixes boxcars",
    "about": "abt bout abut aobut abotu",
    "away": "aways aw awya",
    "bar": "roof rail",
    "black": "blk balck",
    "centred": "centered centre center middle",
    "checker": (
        "checkers chequer chequers man men piece pieces stone "
        "stones guy guys chip chips dude dudes chap chaps fella"
    ),
    "cube": "cueb",
    "double": "dbl dub",
    "money": "moeny mony monye",
    "opponent": "opp oppo opps opponents villain",
    "please": "pls plz pleas",
    "point": "pt pts points pointer",
    "redouble": "recube redoubles recubes redbl rewhip reship",
    "redoubling": "recubing",
    "redoubled": "recubed rewhipped reshipped",
    "with": "w",
    "position": "pos",
    "roll": "rol",
    "second": "2nd",
    "third": "3rd",
    "versus": "vs v",
    "what": "wat wht waht whta wot",
    "roll it": "rollit",
    "what about": "whatabout",
    "white": "whtie wite",
    "why": "wy whyy wyh",
    "you": "u",
    "your": "ur",
    "want to": "wanna",
    "let me": "lemme",
    "give me": "gimme",
    "should have": "shoulda shouldve",
    "would have": "woulda wouldve",
    "because": "cuz coz bc",
}
SHORT_FORMS = {form: word for word, forms in _SPELLINGS.items() for form in forms.split()}

_LONG_WORDS = """
    checker crawford double equity explain gammon isight keith kleinman money losers market opponent redouble
    rolled rollout temperature understand unlimited anchor blunder
"""
OFTEN_MISTYPED = _LONG_WORDS.split()

_GRAMMAR = """
    a about actually after again against all already also always am an and another any anything anyway are
    around as at back be because been before being below between both but by can cant could couldnt did didnt
    do does doesnt doing done dont down each either else enough even ever every exactly few for from get gets
    getting give given gives go goes going got had has have having he hed her here hers hes him his how hows i
    id if ill im in instead into is isnt it its itself ive just least less let lets like little lot many may
    maybe me might mine more most much must my need needed needs neither no nor not now of off on once only or
    other others our out over own per please quite rather really s same say says she shes should shouldnt
    since so some something still such suppose supposing sure surely than that thats the their theirs them
    then there theres these they theyre thing this those tho though to too under up us very versus was wasnt
    way we well were werent what whats when where wheres whether which while who why whys will with without
    wont would wouldnt yet you youd your youre yours
"""
_MANNER = """
    ah alright assume assuming bot btw check come compare compared curious er figured guess haha hang hey hm
    hmm hmmm honestly huh idk imagine instinct interested kind know lmao lol look looked looking looks mate
    mean meant mind nah oh ok okay otb pippish post prefer pretend quick rn run said see seem seems send
    obv obviously book natural tempted
    seriously show sorry explains remind proper agree course trust forget gonna oops typo talk tbh tell think
    thinking thought try uh um wait walk want wanted wonder wondering wow wtf yeah yes
"""
_GAME = """
    action ahead analysis anchor answer automatic away awful bad bar beaver beavers behind best better big
    bigger black blacks blot blots blunder board borderline call case cash centred change changes checker
    choice chose clear clearly close correct cost costs count crawford cube cubes decision dice die difference
    different direct double doubled doubles doubling drop early easy equity error fine first game gammon
    gammonish gammons good hit hits hitting hold holding holds home huge idea initial jacoby joker keep lead
    leading leads led trail trails leave leaves leaving lose loses losing loss made make makes making margin
    marginal massive match mistake money move moved moves moving natural next number numbers obvious opponent
    option owned owning owns pass passing pick picked play played player playing plays point position race
    reason redouble reply result return right roll rolled roller rolling rolls running safe score scores
    second shake side sides slot small spare split spot take taken taker takes taking terrible threw through
    throw throws top total trailing turn verdict went white whites win winning wins worse worst worth wrong
"""

_MEANINGFUL = """
    ahead anchor anchored anchoring anchors attack attacking away backgammon backgammons bar bear bearing beaver
    beavered beavers behind blitz block blocked blocking blot blots board boards bore borne break breaking broke builder
    builders buried bury centred checker closed contact cover covered covering crash crashed crashes crawford crunch
    crunched crunches dance danced dances deep diversify diversifying dmp doublets duplicate duplicating duplication
    edge enter entered entering enters escape escaped escapes escaping fan fanned fans gammon gammoned gammons gap hit
    hits hitting home jacoby joker lead leading leads loose miss missed misses money nackgammon outfield outside own
    owned owning owns pip pips point pointed pointing prime primed primes priming raccoon race rear resign resigning
    run runner running runs safe safety score shot shots slot slots slotted slotting spare spares split splits
    splitting stack stacked stay staying straggler stragglers stripped tempo timing trail trailing trails trap zone
"""
MEANINGFUL = frozenset(_MEANINGFUL.split())
"""To answer as if one of these had not been said might be to answer another question."""
FAMILIAR = frozenset([*_GRAMMAR.split(), *_MANNER.split(), *_GAME.split(), *OFTEN_MISTYPED, *MEANINGFUL])
