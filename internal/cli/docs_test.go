package cli_test

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

const repository = "../.."

// manual returns the README, the changelog and the pages under docs, by path.
func manual(t *testing.T) map[string]string {
	paths, err := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	require.NoError(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(repository, "README.md"), filepath.Join(repository, "CHANGELOG.md")) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[path] = string(text)
	}
	return pages
}

// captures returns what the pattern's one group matches, each time.
func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func codeBlocks(language, page string) []string {
	return captures("(?s)```"+language+"\n(.*?)```", page)
}

// shellCommands returns the commands that start with program, each on one line.
func shellCommands(program, page string) []string {
	script := strings.ReplaceAll(strings.Join(codeBlocks("sh", page), ""), "\\\n", "")
	return captures(`(?m)(?:^|\|)\s*((?:`+program+`)(?: [^|<>&#\n]*)?)(?:$|[|<>&#])`, script)
}

// example matches an operation, and the JSON that follows it if there is any.
var example = regexp.MustCompile("```graphql\n([^`]*)```(?:\\s*```json\n([^`]*)```)?")

// The JSON after an example gives some of its root fields, each of them whole.
func TestTheManualsGraphQLExamplesGiveTheirAnswers(t *testing.T) {
	ran, compared := 0, 0
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			server := apitest.Embedded(t).ServeAt(t, "2026-01-01T00:00:00Z")
			for _, match := range example.FindAllStringSubmatch(page, -1) {
				operation, shown := match[1], cmp.Or(match[2], "{}")
				var want, got map[string]any
				require.NoError(t, json.Unmarshal([]byte(shown), &want), shown)
				server.Into(t, &got, operation, nil)
				ran++
				for field := range want {
					assert.Equal(t, want[field], got[field], operation)
					compared++
				}
			}
		})
	}
	assert.Greater(t, ran, 10)
	assert.Greater(t, compared, 5)
}

func TestTheManualsCurlExamplesRun(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("no curl on PATH")
	}
	const documented = "http://127.0.0.1:8080/graphql"
	server, ran := apitest.Embedded(t).ServeAt(t, "2026-01-01T00:00:00Z"), 0
	for _, page := range manual(t) {
		for _, line := range shellCommands("curl "+documented, page) {
			reply, err := exec.Command("sh", "-c", strings.Replace(line, documented, server.URL+"/graphql", 1)).Output()
			require.NoError(t, err, line)
			assert.Regexp(t, `^\{"data":\{`, string(reply), line)
			ran++
		}
	}
	assert.Positive(t, ran)
}

// The commands name hosts and files that are not here, so they are only parsed.
func TestTheManualsCommandsAreUnderstood(t *testing.T) {
	parsed := 0
	for _, page := range manual(t) {
		for _, line := range shellCommands("daymark", page) {
			args := captures(`('[^']*'|"[^"]*"|\S+)`, line)[1:]
			for i := range args {
				args[i] = strings.Trim(args[i], `'"`)
			}
			output := apitest.Site{}.Run(t, append(args, "--help")...)
			assert.Zero(t, output.Code, "%s\n%s", line, output.Stderr)
			parsed++
		}
	}
	assert.Greater(t, parsed, 10)
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	var pages []string
	for path, page := range manual(t) {
		if filepath.Base(path) != "CHANGELOG.md" {
			pages = append(pages, page)
		}
	}
	text := strings.Join(pages, "")
	_, list, _ := strings.Cut(apitest.Site{}.Run(t, "--help").Stdout, "Commands:")
	commands := captures(`(?m)^  ([a-z][a-z-]*)  `, list)
	require.Contains(t, commands, "import-bitmaps")
	for _, command := range commands {
		for _, name := range append(captures(`(?m)^ +(--[a-z-]+)`, apitest.Site{}.Run(t, command, "--help").Stdout), "daymark "+command) {
			assert.True(t, regexp.MustCompile(name+`[^a-z-]`).MatchString(text), name)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, page := range pages {
		for _, link := range captures(`(?:\]\(|<img src=")([^):"]+)[)"]`, page) {
			file, anchor, _ := strings.Cut(link, "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			_, err := os.Stat(target)
			assert.NoError(t, err, path)

			anchors := []string{""}
			for _, heading := range captures(`(?m)^#+ (.*)`, strings.ToLower(pages[target])) {
				anchors = append(anchors, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(heading, ""), " ", "-"))
			}
			assert.Contains(t, anchors, anchor, "%s links to %s", path, link)
		}
	}
}
