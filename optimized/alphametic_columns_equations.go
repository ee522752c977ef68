package optimized

// alphameticEquation says that its terms add up to total.
type alphameticEquation struct {
	terms []alphameticTerm
	total int64
}

type alphameticTerm struct {
	unknown int
	factor  int64
}

// alphameticRow is a weighted sum of the n columns and of the fact that the
// digits add up to 0 + 1 + ... + n-1. Its first n entries are the letters'
// factors, the next n the columns' weights, and the last the fact's weight.
type alphameticRow []int64

// alphameticEquations returns the columns as equations, followed by sums of
// them in which as many letters as possible cancel. A sum of true equations is
// true, and these tie each letter to the carries alone, or nearly so.
func alphameticEquations(x, y, z string) []alphameticEquation {
	base := len(x)
	rows := make([]alphameticRow, base+1)
	for i := range rows {
		rows[i] = make(alphameticRow, 2*base+1)
		rows[i][base+i] = 1
	}
	for i, row := range rows[:base] {
		at := base - 1 - i
		row[x[at]-'A']++
		row[y[at]-'A']++
		row[z[at]-'A']--
		rows[base][i] = 1
	}
	equations := make([]alphameticEquation, 0, 2*len(rows))
	for _, row := range rows {
		equations = append(equations, row.equation(base))
	}
	alphameticEliminate(rows, base)
	for _, row := range rows {
		equations = append(equations, row.equation(base))
	}
	return equations
}

// alphameticEliminate is Gauss-Jordan elimination of the letters without
// fractions (Bareiss). Every entry is a minor of the first matrix, which
// Hadamard's bound keeps under 3e9, so the products fit in 64 bits.
func alphameticEliminate(rows []alphameticRow, base int) {
	rank, previous := 0, int64(1)
	for letter := range base {
		at := rank
		for at < len(rows) && rows[at][letter] == 0 {
			at++
		}
		if at == len(rows) {
			continue
		}
		rows[rank], rows[at] = rows[at], rows[rank]
		pivot := rows[rank]
		for i, row := range rows {
			if i == rank {
				continue
			}
			factor := row[letter]
			for j := range row {
				row[j] = (row[j]*pivot[letter] - pivot[j]*factor) / previous
			}
		}
		rank, previous = rank+1, pivot[letter]
	}
}

// equation spells a row out. A column reads x + y - z + in - base*out = 0,
// where in and out are its carries.
func (r alphameticRow) equation(base int) alphameticEquation {
	var factors [alphameticUnknowns]int64
	copy(factors[:], r[:base])
	for column, weight := range r[base : 2*base] {
		factors[base+column] += weight
		factors[base+column+1] -= weight * int64(base)
	}
	e := alphameticEquation{total: r[2*base] * int64(base*(base-1)/2), terms: make([]alphameticTerm, 0, base+2)}
	for unknown, factor := range factors[:2*base+1] {
		if factor != 0 {
			e.terms = append(e.terms, alphameticTerm{unknown, factor})
		}
	}
	return e
}
