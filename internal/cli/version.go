package cli

import (
	"runtime"
	"runtime/debug"
)

// version is set by the linker in a release.
var version string

type versionCommand struct{ jsonFlag }

func (c versionCommand) Run(s *session) error {
	built := struct {
		Version  string `json:"version"`
		Go       string `json:"go"`
		Platform string `json:"platform"`
	}{buildVersion(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if c.JSON {
		return printJSON(s.out, built)
	}
	s.printf("beckon %s (%s, %s)\n", built.Version, built.Go, built.Platform)
	return nil
}

// buildVersion is the release's version or, in any other build, the one that Go recorded.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}
