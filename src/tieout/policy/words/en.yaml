grammar: the is are how what much for and of to i my do does can with in on
words: senior pass bus
name_starts: san santa
places: los angeles
