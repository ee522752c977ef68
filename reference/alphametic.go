package reference

// Alphametic returns the digits of A, B, C, ... that make x + y = z in base
// len(x), or nil if none do. It tries the permutations of the digits in turn.
func Alphametic(x, y, z string) []int {
	digits := make([]int, len(x))
	for i := range digits {
		digits[i] = i
	}
	var permute func(from int) bool
	permute = func(from int) bool {
		if from == len(digits)-1 {
			return alphameticAddsUp(x, y, z, digits)
		}
		for i := from; i < len(digits); i++ {
			digits[from], digits[i] = digits[i], digits[from]
			if permute(from + 1) {
				return true
			}
			digits[from], digits[i] = digits[i], digits[from]
		}
		return false
	}
	if !permute(0) {
		return nil
	}
	return digits
}

func alphameticAddsUp(x, y, z string, digits []int) bool {
	base, carry := len(digits), 0
	for i := base - 1; i >= 0; i-- {
		sum := digits[x[i]-'A'] + digits[y[i]-'A'] + carry
		if sum%base != digits[z[i]-'A'] {
			return false
		}
		carry = sum / base
	}
	return carry == 0
}
