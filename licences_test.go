package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"beckon/internal/programtest"
)

// smallProgram imports a package from deep in one module, and a second module only on macOS.
func smallProgram() fstest.MapFS {
	files := fstest.MapFS{}
	for path, text := range map[string]string{
		"go.mod": "module program\ngo 1.26\nrequire (\nexample.test/everywhere v1.0.0\nexample.test/mac v1.0.0\n)\n" +
			"replace example.test/everywhere => ./everywhere\nreplace example.test/mac => ./mac\n",
		"main.go":                              "package main\nimport _ \"example.test/everywhere/borrowed/code\"\n",
		"main_darwin.go":                       "package main\nimport _ \"example.test/mac\"\n",
		"everywhere/go.mod":                    "module example.test/everywhere\n",
		"everywhere/COPYING":                   "terms",
		"everywhere/NOTICE":                    "credits",
		"everywhere/borrowed/License.txt":      "other terms",
		"everywhere/borrowed/code/licensed.go": "package code\n",
		"everywhere/unused/LICENSE":            "terms of what is not linked",
		"mac/go.mod":                           "module example.test/mac\n",
		"mac/NOTICE":                           "credits, and no terms",
		"mac/mac.go":                           "package mac\n",
	} {
		files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// collectLicences runs the script on smallProgram, as for an operating system.
func collectLicences(t *testing.T, system string) (folder, output string, err error) {
	t.Helper()
	programtest.Find(t, "bash", "install bash")
	script, err := filepath.Abs("scripts/licences")
	if err != nil {
		t.Fatal(err)
	}
	source := t.TempDir()
	if err := os.CopyFS(source, smallProgram()); err != nil {
		t.Fatal(err)
	}
	folder = t.TempDir()
	cmd := exec.Command(script, folder)
	cmd.Dir = source
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOPROXY=off", "GOFLAGS=", "GOWORK=off")
	printed, err := cmd.CombinedOutput()
	return folder, string(printed), err
}

func TestTheLicencesOfWhatIsLinkedAreCollected(t *testing.T) {
	folder, output, err := collectLicences(t, "linux")
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var found []string
	err = fs.WalkDir(os.DirFS(filepath.Join(folder, "modules")), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found = append(found, strings.TrimPrefix(path, "example.test/"))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"everywhere@v1.0.0/COPYING", "everywhere@v1.0.0/NOTICE", "everywhere@v1.0.0/borrowed/License.txt"}
	if !slices.Equal(found, want) {
		t.Errorf("the modules' texts are %q, want %q", found, want)
	}
	for _, path := range []string{"go/LICENSE", "data/NOTICE.txt", "data/Unicode-3.0.txt"} {
		if _, err := os.Stat(filepath.Join(folder, path)); err != nil {
			t.Error(err)
		}
	}
}

func TestALinkedModuleWithoutALicenceIsRefused(t *testing.T) {
	_, output, err := collectLicences(t, "darwin")
	if err == nil {
		t.Error("the script succeeded")
	}
	if !strings.Contains(output, "example.test/mac@v1.0.0 has no licence") {
		t.Errorf("the script did not name the module:\n%s", output)
	}
}
