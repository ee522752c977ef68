package document

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// inspector shows a page on a light desktop and a dark phone, and prints what the browser made of it.
const inspector = `<!doctype html><meta charset="utf-8"><output></output>
<iframe src="/report" width="1200" style="color-scheme: light"></iframe>
<iframe src="/report" width="360" style="color-scheme: dark"></iframe>
<script>
onload = () => document.querySelector("output").textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const box = element => element.getBoundingClientRect();
  const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  return {
    Text: page.body.innerText,
    Foreign: all("img, script, link, [src]").length,
    Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    Red: parseInt(getComputedStyle(page.body).backgroundColor.slice(4)),
    Marks: all("mark").map(mark => mark.textContent),
    Cells: all(".drawings text").map(text => text.textContent),
    Trends: all(".trend").filter(path => box(path).width > 50 && getComputedStyle(path).stroke != "none").length,
    Clipped: all("svg *").filter(part => !within(box(part), box(part.ownerSVGElement))).map(part => part.outerHTML),
  };
}));
</script>`

type rendering struct {
	Text                           string
	Foreign, Overflow, Red, Trends int
	Marks, Cells, Clipped          []string
}

func browse(t *testing.T, page string) (renderings []rendering) {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html") // the page must name its own encoding
		body, known := map[string]string{"/": inspector, "/report": page, "/favicon.ico": ""}[r.URL.Path]
		if !known {
			t.Errorf("the page asked for %s", r.URL)
		}
		fmt.Fprint(w, body)
	}))
	defer server.Close()
	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, chromium, append(args, "--user-data-dir="+t.TempDir(), server.URL)...)
	command.WaitDelay = 10 * time.Second
	dom, err := command.Output()
	found := regexp.MustCompile(`<output>(.+)</output>`).FindSubmatch(dom)
	if found == nil {
		t.Fatalf("chromium: %v\n%s", err, dom)
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(string(found[1]))), &renderings); err != nil {
		t.Fatal(err)
	}
	return renderings
}

func TestThePageInABrowser(t *testing.T) {
	c, labels := hostileCampaign(t)
	c.Failures[0].Stderr += "\n" + strings.Repeat("wide", 100)
	renderings := browse(t, render(t, HTML, c, c))
	if light, dark := renderings[0].Red, renderings[1].Red; light < 200 || dark > 50 {
		t.Errorf("the backgrounds have the brightness %d and %d", light, dark)
	}
	for _, r := range renderings {
		for _, label := range labels {
			if !strings.Contains(r.Text, label+spelt) {
				t.Errorf("the %s is not there as text", label)
			}
		}
		if r.Text = ""; r.Foreign > 0 || r.Overflow > 0 || len(r.Clipped) > 0 || r.Trends != 4 ||
			!slices.Equal(r.Marks, strings.Fields("1 2 1 2")) || strings.Join(r.Cells, "") != "<b><b>" {
			t.Errorf("got %+v", r)
		}
	}
}
