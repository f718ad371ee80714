// Small games whose strong play is known.

/** Dice that decide nothing, but give a game too many ways to go for it to be solved. */
export const NOISE = `
before match
  let weather = roll 6d20
`;

/** Kuhn's poker (1950). The first player loses 1/18 of a chip a hand, and each chip here is worth a quarter of a match. */
export const poker = `
kind Card: low, middle, high
endings pot
character
  secret card = low
sample Ann
sample Bob
question raise "Raise?"
  yes/no
question follow "Follow?"
  yes/no
rule settle(winner, chips: number)
  if roll d4 <= 2 + chips
    win winner by pot
  win winner.opponent by pot
match
  let cards = shuffled(Card)
  fighters[1].card = cards[1]
  fighters[2].card = cards[2]
  let better = if cards[1] > cards[2] then fighters[1] else fighters[2]
  for f in fighters
    if ask raise of f
      if ask follow of f.opponent
        settle(better, 2)
      settle(f, 1)
  settle(better, 1)
`;

/** The kicker scores 9 in 10 to the left and 6 in 10 to the right, unless the keeper guesses. Best play goes left 2 times in 5. */
export const penalty = `
kind Corner
  | corner | scores |
  | left   |      9 |
  | right  |      6 |
  | crowd  |      0 |
endings goal, save
sample Kicker
sample Keeper
question aim "Where?"
  Corner
match
  let aims = ask aim of fighters secretly
  let shot = aims[fighters[1]]
  if shot is not aims[fighters[2]] and roll d10 <= shot.scores
    win fighters[1] by goal
  win fighters[2] by save
`;

/** The second side hides a coin under one of four cups, and the first guesses. `keep` says where the rules put the answer. */
export const cups = ({ field = "", keep = "", parameter = "", argument = "" }) => `
kind Cup: red, blue, green, white
endings found, missed
character
  patience = 1
  ${field}
sample Seeker
sample Hider
question hide "Under which cup?"
  Cup
question guess${parameter} "Which cup?"
  Cup
match
  let hider = fighters[2]
  let cup = ask hide of hider secretly
  ${keep}
  if (ask guess${argument} of fighters[1]) is cup
    win fighters[1] by found
  win hider by missed
`;

/** A lock wins when it lands `lock_turns` times running, which is far too soon. The game's bot only ever strikes. */
export const grapple = (turns = "setting lock_turns: 1..9 = 2", needed = "lock_turns") => `
${turns}
kind Move: strike, lock, rest
endings knockout, tap_out, time
character
  health = 14
  locked = 0
sample Ada
sample Bo
question move "Your move?"
  Move
match
  for n in 1..40
    round
    let moves = ask move of fighters secretly
    let f = fighters[roll d2]
    f.opponent.locked = 0
    f.locked = if moves[f] is lock then f.locked + 1 else 0
    if moves[f] is strike
      f.opponent.health -= roll d4
    if f.locked >= ${needed}
      win f by tap_out
    if f.opponent.health <= 0
      win f by knockout
  draw by time
strategy plain
  answer move
    give strike
`;

/** The game's bot wastes the mage's turns on a spell that does nothing, though a mage who strikes is the best of the three. */
export const classes = `
kind Class
  | class  | power |
  | knight |     1 |
  | mage   |     2 |
  | squire |     0 |
endings knockout, time
character
  sheet class: Class
  sheet might: 0..6
  sheet charm: 0..6
  require might + charm is 6 else "Share six points."
  health = 30
sample Kay: class knight, might 3, charm 3
sample Lot: class knight, might 6, charm 0
question turn "Your turn."
  choices
    strike(target: one of fighters where it.side is not you.side)
    glow if you.class is mage
    wait
match
  for n in 1..30
    for f in shuffled(fighters)
      when ask turn of f
        strike(target)
          target.health -= roll d10 + f.class.power + floor(f.might / 2)
          if target.health <= 0
            win f by knockout
        glow, wait: nothing
  draw by time
strategy showy
  answer turn
    give if glow in options then glow else first(options)
`;
