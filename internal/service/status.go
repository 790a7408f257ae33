package service

import (
	"context"
	"strconv"
	"strings"
)

// State is what the service's process is doing.
type State string

// The states. A service that is Stopped stays so until it is installed again or the manager restarts.
const (
	Running    State = "running"
	Restarting State = "restarting"
	Stopped    State = "stopped"
)

// Process is what the manager says of the service.
type Process struct {
	State State `json:"state"`
	PID   int   `json:"pid,omitempty"`
}

// Status is how the service stands. Its JSON is a public interface.
type Status struct {
	Installed bool   `json:"installed"`
	Manager   string `json:"manager"`
	Name      string `json:"name"`
	File      string `json:"file"`
	Log       string `json:"log"`
	Process
	// LogoutCaveat is empty if the service keeps running when its user logs out.
	LogoutCaveat string `json:"logout_caveat,omitempty"`
}

// Status asks the manager, if the service is installed.
func (s *Service) Status(ctx context.Context) (Status, error) {
	status := Status{
		Installed: s.isInstalled(),
		Manager:   s.manager.name(),
		Name:      s.name,
		File:      s.manager.file(),
		Log:       s.logPath(),
		Process:   Process{State: Stopped},
	}
	if !status.Installed {
		return status, nil
	}
	process, err := s.manager.inspect(ctx)
	if err != nil {
		return status, err
	}
	status.Process = process
	status.LogoutCaveat = s.manager.logoutCaveat(ctx)
	return status, nil
}

// field finds the first line of a manager's report that reads "name = value", with or without spaces.
func field(report, name string) string {
	for line := range strings.Lines(report) {
		if key, value, ok := strings.Cut(line, "="); ok && strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func numberField(report, name string) int {
	number, _ := strconv.Atoi(field(report, name)) // An absent one counts as 0.
	return number
}
