package program

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestScan(t *testing.T) {
	for source, want := range map[string]string{
		`freopen ( "a.in" , "rt" , stdin ) ;`:                                                      "read in [a.in]",
		`int n = 1'000; // freopen("a.in", "r", stdin); it's off`:                                  "",
		`/* fopen("a", "r") */ puts("//"); fopen("b", "wb");`:                                      "write  [b]",
		"#define TASK \"cow\"\r\nfreopen(TASK \".in\", \"r\", stdin);":                             "read in [cow.in]",
		`void io(string s = "") { freopen((s + ".in").c_str(), "r", stdin); } main() { io("x"); }`: "read in [x.in]",
		`const char *name = "x.in"; ifstream fin{name};`:                                           "read  [x.in]",
		`fstream f("o", ios::out | ios::trunc);`:                                                   "write  [o]",
		`freopen(argv[1], "r", stdin);`:                                                            "read in []",
		`freopen("D:\\in.txt", "r", stdin);`:                                                       `read in [D:\in.txt]`,
		`System.setOut(new PrintStream("o"));`:                                                     "write out [o]",
		`new BufferedReader(new FileReader("i"));`:                                                 "read  [i]",
		`fs.readFileSync('i', 'utf8')`:                                                             "read  [i]",
		`File f = new File("o"); new PrintWriter(f);`:                                              "write  [o], write  []",
		`void in(str s) { freopen(s.c_str(), "r", stdin); } void out(str s) { freopen(s.c_str(), "w", stdout); }
		void io(str s = "") { if (s.size()) in(s + ".in"), out(s + ".out"); } main() { io("x"); }`: "read in [x.in], write out [x.out]",
		`void io(const char *a, const string &b) { fopen(a, "r"); fopen(b.c_str(), "w"); } main() { io("i", "o"); }`: "read  [i], write  [o]",
		"py def io(a, b='o'): open(a), open(b, 'w')\nio('i')":                                                        "read  [i], write  [o]",
		`stdin().read_to_string(&mut s)`:                                                                             "",
		`System.setIn(new FileInputStream(new File("i")));`:                                                          "read in [i]",
		"py t = 'x'\nopen('%s.in' % t), open('{}.out'.format(t), 'w')":                                               "read  [x.in], write  [x.out]",
		`os.Create("o")`: "write  [o]",
		"py sys.stdout = open('o', mode='w') # open('x')":      "write out [o]",
		"py sys.stdin, sys.stdout = open('i'), open('o', 'w')": "read in [i], write out [o]",
		"py task = 'cow'\nopen(f'{task}.in')":                  "read  [cow.in]",
		"py '''\nopen('x')\n'''\nn = 4 // 2; open(r'a\\b')":    `read  [a\b]`,
		"py sys.stdin = open(0)":                               "",
	} {
		var got []string
		for _, m := range scan(source, strings.HasPrefix(source, "py ")) {
			got = append(got, fmt.Sprint(map[bool]string{false: "read ", true: "write "}[m.writes], m.stream, " ", m.names))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestWindowsWords(t *testing.T) {
	got, err := splitWords(`C:\Users\O'Neil\a.exe "C:\My Files\" dir\ -cp a;b`, false)
	if want := []string{`C:\Users\O'Neil\a.exe`, `C:\My Files\`, `dir\`, "-cp", "a;b"}; !slices.Equal(got, want) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
