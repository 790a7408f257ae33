package speech

import (
	"path/filepath"
	"slices"
	"strings"
)

// programEnvironment returns the environment for ffmpeg and the engines. It has only variables that are known
// to hold none of Beckon's keys, and folder as TMPDIR.
func programEnvironment(environ []string, folder string) []string {
	passed := []string{
		"PATH", "HOME", "USER", "LANG", "LC_ALL", "LC_CTYPE", "XDG_CACHE_HOME", "XDG_DATA_HOME", "LD_LIBRARY_PATH",
		"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy",
		"SSL_CERT_FILE", "SSL_CERT_DIR",
	}
	kept := slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains(passed, name)
	})
	return append(kept, "TMPDIR="+folder)
}

func tempDir(environ []string) string {
	for _, entry := range slices.Backward(environ) {
		if dir, ok := strings.CutPrefix(entry, "TMPDIR="); ok && filepath.IsAbs(dir) {
			return dir
		}
	}
	return "/tmp"
}
