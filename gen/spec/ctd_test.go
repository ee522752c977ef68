package spec_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/spec"
)

// In these inputs a slash ends a line.
var validators = []struct {
	name, text     string
	legal, illegal []string
}{
	{"bounds", `INT(1, 2*10^5, n) SPACE INT(-n, n-1) NEWLINE # a comment
		EOF`, []string{"3 -3/", "200000 199999/"}, []string{"3 3/", "200001 0/", "3/"}},
	{"a name read twice", `INT(1,5,n) SPACE INT(n,9,n) NEWLINE REP(n,SPACE) INT(0,1) END NEWLINE`,
		[]string{"1 2/0 1/"}, []string{"1 2/0/", "3 2/0 1/"}},
	{"distinct row", `INT(0,5,n) REP(n) SPACE INT(1,9,a[n]) END NEWLINE IF(n>0) ASSERT(UNIQUE(a)) END`,
		[]string{"0/", "2 1 2/"}, []string{"2 1 1/"}},
	{"distinct pairs", `INT(1,5,n) NEWLINE REPI(i,n) INT(1,3,x[i]) SPACE INT(1,3,y[i]) NEWLINE ASSERT(x[i] != y[i]) END ASSERT(UNIQUE(x,y))`,
		[]string{"2/1 2/1 3/"}, []string{"2/1 2/1 2/", "1/2 2/"}},
	{"sorted row", `INT(1,5,n) NEWLINE SET(last=0) REP(n,SPACE) INT(last+1,20,x) SET(last=x) END NEWLINE`,
		[]string{"3/1 2 20/"}, []string{"2/2 2/", "2/3 1/", "1/0/"}},
	{"parents", `INT(1,9,n) NEWLINE REPI(i,n) INT(1,i+1) IF(i<n-1) SPACE END END NEWLINE`, []string{"3/1 2 3/"}, []string{"2/1 3/"}},
	{"total", `INT(1,5,t) NEWLINE SET(s=0) REP(t) INT(1,9,n) NEWLINE SET(s=s+n) END ASSERT(s<=10)`,
		[]string{"2/9/1/"}, []string{"2/9/2/"}},
	{"total of a row", `INT(1,5,n) NEWLINE SET(s=1) REP(n,SPACE) INT(1,9,x) SET(s=s+x) END NEWLINE ASSERT(s<=10)`,
		[]string{"2/8 1/"}, []string{"2/9 1/"}},
	{"queries", `INT(1,5,q) NEWLINE REP(q) INT(1,2,k) IF(k==1) SPACE INT(1,9) ELSE SPACE REGEX("[ab]{1,2000}") END NEWLINE END`,
		[]string{"2/1 9/2 abba/"}, []string{"1/1 a/", "1/2 9/", "1/3 1/"}},
	{"words", `REGEX("add|sub|end", w) IF(w != "end") SPACE INT(1,9) END NEWLINE`, []string{"add 1/", "end/"}, []string{"end 1/", "sub/"}},
	{"a test of a range", `INT(1,100,n) NEWLINE INT(1,100,m) IF(m>n) SPACE INT(n,m) END NEWLINE`, []string{"5/5/", "5/7 6/"}, []string{"5/7/", "5/5 5/"}},
	{"a guarded assertion", `INT(1,9,a) SPACE INT(1,9,b) NEWLINE IF(a>5) ASSERT(b==1) ELSE ASSERT(b>1) END`, []string{"6 1/", "5 2/"}, []string{"6 2/", "5 1/"}},
	{"grid", `INT(1,3,h) SPACE INT(1,3,w) NEWLINE REP(h,NEWLINE) REP(w) REGEX("[.#]") END END NEWLINE`, []string{"1 2/.#/"}, []string{"1 2/./", "1 1/x/"}},
	{"division toward zero", `INT(-9,9,a) SPACE INT(a/2,a/2) SPACE INT(a%2,a%2) NEWLINE`, []string{"-3 -1 -1/", "3 1 1/"}, []string{"-3 -2 1/"}},
	{"and binds no tighter than or", `INT(0,3,a) NEWLINE ASSERT(a==0 || a==1 && a>0)`, []string{"1/"}, []string{"0/"}},
	{"counted cases", `SET(c=0) WHILE(!ISEOF) INT(0,9) NEWLINE SET(c=c+1) END ASSERT(1<=c && c<=2)`, []string{"1/", "1/2/"}, []string{"", "1/2/3/"}},
	{"previous line", `INT(1,4,n) NEWLINE SET(r=0) REP(n) INT(r+1,90,l) SPACE INT(l,l+5,r) NEWLINE END`, []string{"2/1 2/3 3/"}, []string{"2/1 3/3 3/"}},
	{"index of a line", `INT(1,4,n) NEWLINE REPI(i,n) INT(0,i) NEWLINE END`, []string{"2/0/1/"}, []string{"2/1/1/"}},
	{"elements", `INT(1,4,n) NEWLINE REPI(i,n,SPACE) INT(1,9,a[i]) END NEWLINE REPI(i,n,SPACE) INT(a[i],9) END NEWLINE`,
		[]string{"2/1 5/1 6/"}, []string{"2/1 5/6 4/"}},
	{"decimals", `FLOATP(0,1.5,1,2,x,FIXED) NEWLINE`, []string{"1.5/", "0.25/"}, []string{"1/", "0.125/", "1.51/"}},
	{"pieces", `REGEX("0|[1-9][0-9]{0,30}") NEWLINE INT(1,9) STRING(":") REGEX("am|pm") NEWLINE`, []string{"0/1:am/", "10/9:pm/"}, []string{"01/1:am/", "0/1 : am/"}},
}

func TestValidatorsBecomeSpecs(t *testing.T) {
	for _, v := range validators {
		t.Run(v.name, func(t *testing.T) {
			text, err := spec.FromCTD("v.ctd", v.text)
			if err != nil {
				t.Fatal(err)
			}
			mustDrawLegalInputs(t, text)
			for legal, inputs := range map[bool][]string{true: v.legal, false: v.illegal} {
				for _, input := range inputs {
					err := spec.ReadsAll(t.Context(), text, []spec.Sample{{Text: strings.ReplaceAll(input, "/", "\n")}})
					if (err == nil) != legal {
						t.Errorf("%s on %q: %v", text, input, err)
					}
				}
			}
		})
	}
}

func TestWhatCannotBeTranslatedIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"INT(1,9,n) NEWLINE\nINT(1,9,x) NEWLINE ASSERT(INARRAY(x,a))":            "v.ctd:2: a spec has nothing like INARRAY",
		"\n\nWHILE(!MATCH(\"0\")) INT(1,9) NEWLINE END":                          "v.ctd:3: of all WHILE loops",
		`REGEX("[a-z ]+") NEWLINE`:                                               "can match a blank",
		`REGEX("(ab)+") NEWLINE`:                                                 "repeats a group",
		"REPI(i,3) INT(1,9,a[i]) NEWLINE END\nREPI(i,2) ASSERT(a[i]<a[i+1]) END": "v.ctd:2: a spec has no loops that only check",
		"INT(1,9) NEWLINE\nINT(1,10^30) NEWLINE":                                 "v.ctd:2: a spec cannot say this: the range",
		"INT(1,9 NEWLINE":                                                        `expected ")"`,
		"INT(1,9)":                                                               "ends with a NEWLINE",
		"":                                                                       "reads nothing",
		"INT(1," + strings.Repeat("(", 100):                                      "nests more than 32",
		strings.Repeat("SPACE ", 20_000):                                         "over 64 KiB",
		strings.Repeat("INT(1,2,k) IF(k==1) SPACE INT(1,9) END NEWLINE\n", 30): "too many paths",
	} {
		if got, err := spec.FromCTD("v.ctd", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %q and %v, want an error with %q", text, got, err, want)
		}
	}
}

func FuzzCTD(f *testing.F) {
	for _, v := range validators {
		f.Add(v.text)
	}
	f.Fuzz(checkTranslation)
}

func checkTranslation(t *testing.T, validator string) {
	text, err := spec.FromCTD("v.ctd", validator)
	if err != nil && !strings.HasPrefix(err.Error(), "v.ctd:") {
		t.Fatalf("the error does not say where: %v", err)
	}
	if _, parseErr := spec.Parse("spec", text); err == nil && parseErr != nil {
		t.Fatalf("%v in %q", parseErr, text)
	}
}

func TestScrambledValidators(t *testing.T) {
	var texts []string
	for _, v := range validators {
		texts = append(texts, v.text)
	}
	scramble := scrambler(texts)
	for i := range 1000 {
		checkTranslation(t, scramble(texts[i%len(texts)]))
	}
}
