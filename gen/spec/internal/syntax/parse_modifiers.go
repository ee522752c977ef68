package syntax

// smallConstant reads the argument of a modifier.
func (p *parser) smallConstant(hint string) int {
	at, e := p.here(), p.number()
	if e.Op != OpConstant || e.places > 0 || e.Value < 0 || e.Value > 2*maxPlaces {
		fail(at, hint, "this must be a small whole number")
	}
	return int(e.Value)
}

// modifier takes the next word, if it is one that can follow a field's values.
func (p *parser) modifier() (string, bool) {
	switch word := p.peekName(); word {
	case "size", "step", "distinct", "asc", "desc":
		return word, p.keyword(word)
	case "pad", "places", "prime":
		return word, p.word(word)
	}
	return "", false
}

func (p *parser) modifiers(f *Field) {
	var step *Expr
	isRange := !f.IsString() && f.Members == nil && f.Words == nil && f.Bag == nil
	fewest, most := -1, 0
	for {
		at := p.here()
		word, found := p.modifier()
		if !found {
			break
		}
		switch {
		case f.Bag != nil, f.Words != nil && word != "distinct", !isRange && (word == "places" || word == "prime"), f.IsString() && word == "pad":
			fail(at, "use it after a range of numbers", "%s cannot follow this kind of value", word)
		case word == "size":
			f.Size = true
		case word == "step":
			step = p.number()
			if step.Op != OpConstant || step.Value <= 0 || !isRange {
				fail(at, "write it as x:0..100 step 2", "a step must be a positive constant, after a range of numbers")
			}
		case word == "prime":
			f.Prime = true
		case word == "pad":
			f.Pad = p.smallConstant("give the number of digits, as in h:0..23 pad 2")
		case word == "places":
			const hint = "write it as p:0..1 places 0..6"
			fewest = p.smallConstant(hint)
			most = fewest
			if p.take("..") {
				most = p.smallConstant(hint)
			}
		default:
			arrayModifier(f, at, word)
		}
	}
	f.Places = max(f.Lo.places, f.Hi.places)
	if step != nil {
		f.Places = max(f.Places, step.places)
	}
	f.FewestPlaces = f.Places
	if fewest > most || fewest >= 0 && f.Places > most {
		fail(f.Place, "write it as p:0..1 places 0..6", "the places of %s must be in order, and as many as its bounds have", f.Name)
	} else if fewest >= 0 {
		f.FewestPlaces, f.Places = fewest, most
	}
	if f.Prime && (step != nil || f.Places > 0) {
		fail(f.Place, "put any other condition after where", "a prime has no step and no decimal places")
	}
	f.Lo, f.Hi = f.Lo.scaled(f.Places), f.Hi.scaled(f.Places)
	if step != nil {
		f.Step = step.scaled(f.Places).Value
	}
}

func arrayModifier(f *Field, at Place, word string) {
	switch {
	case f.Count == nil:
		fail(at, "use it after an array, or write repeat n distinct("+f.Name+")", "%s is not an array, so it cannot be %s", f.Name, word)
	case word == "distinct":
		f.Distinct = true
	case f.Order != 0:
		fail(at, "keep one of asc and desc", "the order is given twice")
	case word == "asc":
		f.Order = 1
	default:
		f.Order = -1
	}
}
