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

// setUpPhone asks for the address of the phone that sends notifications, and for the group's name.
func (s *session) setUpPhone(ctx context.Context) error {
	s.printf("\nAn Android phone on this network will post the group's notifications here. " +
		"Only its address is let in,\n" +
		"so have the router keep that address for it. It is under Settings > About phone > Status.\n")
	err := s.ask(ctx, "The phone's address", "", func(answer string) error {
		return config.Set(s.home, "phone.allow", []string{answer})
	})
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
	address := addressForPhone(listening.(*net.TCPAddr).AddrPort(), bot.Settings.Current().Phone.Allow)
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
`, address)
	return s.awaitFirstNotification(ctx, bot)
}

// awaitFirstNotification waits until a notification is accepted as a message. Meanwhile it tells, once each,
// the reasons for which others were refused.
func (s *session) awaitFirstNotification(ctx context.Context, bot *daemon.Bot) error {
	var told []chat.Reason
	for {
		feed, err := control.ReadFeed(ctx, bot.DB.Reader, bot.Settings.Current())
		if err != nil {
			return err
		}
		for _, count := range feed.Posts {
			if count.Outcome == chat.Accepted {
				s.printf("The first message has arrived.\n")
				return nil
			}
			if !slices.Contains(told, count.Outcome) {
				told = append(told, count.Outcome)
				s.printf("A post came, but was %s. Still waiting...\n", phrase.English().Reasons[count.Outcome])
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(setupPollInterval):
		}
	}
}

// addressForPhone is this computer's address on the phone's network. If that can't be found, the host is a
// placeholder for the owner to fill in.
func addressForPhone(listening netip.AddrPort, allowed []string) string {
	if !listening.Addr().IsUnspecified() {
		return listening.String()
	}
	host := "THIS-COMPUTER"
	ownAddresses, _ := net.InterfaceAddrs() // Without them, the placeholder stays.
	for _, address := range ownAddresses {
		network, err := netip.ParsePrefix(address.String())
		if err != nil {
			continue
		}
		for _, entry := range allowed {
			phoneRange, _ := config.ParseRange(entry) // The settings were checked when they were loaded.
			if network.Overlaps(phoneRange) {
				host = network.Addr().String()
			}
		}
	}
	return net.JoinHostPort(host, strconv.Itoa(int(listening.Port())))
}
