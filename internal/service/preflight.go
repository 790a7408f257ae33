package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"beckon/internal/config"
	"beckon/internal/doctor"
)

// Preflight checks that the bot would work the same as a service as it does in the shell, and fails with the
// remedy if not. It returns doctor's checks of the database, the model and the tools, run in the service's
// own environment, and any warnings about the manager.
func (s *Service) Preflight(ctx context.Context, program string) (doctor.Report, error) {
	// These two checks come first. Without the shell's BECKON_MODEL_URL or proxy, doctor would connect
	// to an address that the owner did not intend.
	if err := s.requireSameSettings(); err != nil {
		return doctor.Report{}, err
	}
	if i := slices.IndexFunc(proxyNames(), s.proxyHasLogin); i >= 0 {
		return doctor.Report{}, fmt.Errorf("%s holds a login, which Beckon won't write into a service; "+
			"use a proxy that needs none, unset it, or see docs/service.md for pm2", proxyNames()[i])
	}
	report, err := s.runDoctor(ctx, program)
	if err != nil {
		return doctor.Report{}, err
	}
	if _, isLaunchd := s.manager.(launchd); isLaunchd {
		settings, err := config.Load(s.home, s.environment())
		if err != nil {
			return doctor.Report{}, err
		}
		report.Findings = append(report.Findings, localNetworkWarnings(settings)...)
	}
	return report, nil
}

// runDoctor runs "beckon doctor" with the environment and folder that the service will have.
func (s *Service) runDoctor(ctx context.Context, program string) (doctor.Report, error) {
	var stderr strings.Builder
	command := exec.CommandContext(ctx, program,
		"--home", string(s.home), "doctor", "--json", "database", "model", "tools")
	command.Env = s.environment()
	command.Dir = s.userHome
	command.Stderr = &stderr
	// doctor exits with an error when a check fails, so runErr matters only if there is no report.
	output, runErr := command.Output()
	var report doctor.Report
	if err := json.Unmarshal(output, &report); err != nil {
		cause := cmp.Or(ctx.Err(), runErr, err)
		return doctor.Report{}, fmt.Errorf("run %s as the service would: %w %s", program, cause, &stderr)
	}
	return report, nil
}

// requireSameSettings fails if any setting comes from a shell variable that the service would not have.
func (s *Service) requireSameSettings() error {
	lost, err := s.lostSettings()
	if err != nil {
		return err
	}
	if len(lost) == 0 {
		return nil
	}
	lines := []string{"a service doesn't inherit this shell's variables, so nothing was installed. " +
		"Move each of these, or unset it, and try again:"}
	for _, name := range lost {
		remedy := "put its value in " + s.home.Settings()
		if strings.HasSuffix(name, "_API_KEY") {
			remedy = fmt.Sprintf(`save the key as the file api-key in %s, with mode 600, `+
				`and set api_key_file = "api-key" under [model] in %s`, s.home, s.home.Settings())
		}
		lines = append(lines, "  "+name+": "+remedy)
	}
	return errors.New(strings.Join(lines, "\n"))
}
