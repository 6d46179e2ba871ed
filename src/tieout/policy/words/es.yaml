grammar: el la los las de del en y que cuanto es por con un una mi tengo
numbers: {2: dos}
shorthand: {que: q}
affixes:
words:
  first:
    how much does it cost: cuanto cuesta/vale/sale/cobra/cobran/es
    I am N years old: tengo N años
    fare: tarifa, pasaje
    adult: adulto
