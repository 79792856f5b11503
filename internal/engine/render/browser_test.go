package render_test

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/render"
)

// driver opens the report in a frame, clicks its first differing day, and
// writes down what it sees.
const driver = `<!DOCTYPE html><meta charset="utf-8"><pre id="seen"></pre>
<iframe src="report.html" onload="look(this.contentDocument)"></iframe>
<script>
function look(page) {
  const open = () => [...page.querySelectorAll(".panel")].filter(p => p.checkVisibility());
  const before = open().length;
  page.querySelector(".calendar a").click();
  const loads = page.querySelectorAll("script, img, link, [src]").length;
  seen.textContent = ["open before " + before, "open after " + open().length, "loads " + loads,
    "title " + page.title, open()[0].innerText].join("\n");
  document.querySelector("iframe").remove();
}
</script>`

func TestTheCalendarOpensToTheCellsInABrowser(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "report.html"), []byte(write(t, render.HTML, differing(t))), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "driver.html"), []byte(driver), 0o666))
	// Chromium's helpers can outlive it and write here, which t.TempDir
	// would take for a failure.
	profile, err := os.MkdirTemp("", "chromium-") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })

	page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/driver.html"}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--allow-file-access-from-files",
		"--user-data-dir=" + profile, "--dump-dom", page.String(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stderr strings.Builder
	browser := exec.CommandContext(ctx, chromium, args...)
	browser.Stderr, browser.WaitDelay = &stderr, 10*time.Second
	dom, err := browser.Output()
	if strings.Contains(stderr.String(), "No usable sandbox") {
		t.Skip("this system does not let chromium make its sandbox")
	}
	require.NoError(t, err, stderr.String())

	assert.Contains(t, string(dom), "open before 0\nopen after 1\nloads 0\ntitle parity: different\ncurrent/features/2026-03-31")
	assert.Contains(t, string(dom), "&lt;script&gt;document.title='ran'&lt;/script&gt;")
	assert.Contains(t, string(dom), "0.10000000000000002")
}
