package cli

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/phrase"
)

// setUpPhone asks where the notifications come from, and whose they are.
func (s *session) setUpPhone(ctx context.Context) error {
	s.printf("\nAn Android phone on this network will post the group's notifications here. Only its address is let in,\n" +
		"so have the router keep that address for it. It is under Settings > About phone > Status.\n")
	err := s.ask(ctx, "The phone's address", "", func(answer string) error { return config.Set(s.home, "phone.allow", []string{answer}) })
	if err != nil {
		return err
	}
	return s.ask(ctx, "The group's name, exactly as WhatsApp shows it", "", func(answer string) error {
		if answer == "" {
			return errors.New("type its name")
		}
		return config.AddGroup(s.home, answer, "")
	})
}

// confirmPhone says what to enter on the phone, and waits to hear from it.
func (s *session) confirmPhone(ctx context.Context, bot *daemon.Bot) error {
	listening, err := bot.ServePhone(ctx)
	if err != nil {
		return err
	}
	s.printf(`
In Tasker, make a profile for Event > UI > Notification, with the application WhatsApp. Give it a task with one
action, Net > HTTP Request:
  Method            POST
  URL               http://%s/v1/message
  Headers           Content-Type:text/plain; charset=utf-8
  Query Parameters  title:%%evtprm2
  Body              %%evtprm3
In the task's properties, set Collision Handling to Run Both Together. docs/phone.md has the rest, and MacroDroid.

Now have someone write in the group; waiting...
`, addressForPhone(listening.(*net.TCPAddr).AddrPort(), bot.Settings.Current().Phone.Allow))
	var told []chat.Reason
	for {
		feed, err := control.ReadFeed(ctx, bot.DB.Reader, bot.Settings.Current())
		if err != nil {
			return err
		}
		for _, posts := range feed.Posts {
			if posts.Outcome == chat.Accepted {
				s.printf("The first message has arrived.\n")
				return nil
			}
			if !slices.Contains(told, posts.Outcome) {
				told = append(told, posts.Outcome)
				s.printf("A post came, but was %s. Still waiting...\n", phrase.English().Reasons[posts.Outcome])
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(setupPollInterval):
		}
	}
}

// addressForPhone is this computer's address on the phone's network.
func addressForPhone(listening netip.AddrPort, allowed []string) string {
	host := "THIS-COMPUTER"
	if !listening.Addr().IsUnspecified() {
		return listening.String()
	}
	own, _ := net.InterfaceAddrs() // Without them, the owner fills the address in.
	for _, address := range own {
		network, err := netip.ParsePrefix(address.String())
		for _, entry := range allowed {
			if phone, _ := config.ParseRange(entry); err == nil && network.Overlaps(phone) {
				host = network.Addr().String()
			}
		}
	}
	return net.JoinHostPort(host, strconv.Itoa(int(listening.Port())))
}
