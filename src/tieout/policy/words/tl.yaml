grammar: ang ng sa po ba na mga ako ko magkano
numbers: {2: dalawa}
shorthand: {magkano: mgkano}
affixes: {_: "mag, i"}
words:
  first:
    how much: magkano
    fare: pamasahe
