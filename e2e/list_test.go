package e2e

import "testing"

func TestTwoMembersKeepAListThroughARestart(t *testing.T) {
	r := dedicatedNumber(t).Start()
	danas := r.Dana.Says(r.Group, "@claude add milk and eggs to the shopping list")
	omers := r.Omer.Says(r.Group, "@claude add jam to the Shopping list")
	contains(t, r.ReplyTo(danas).Text, "Added: milk, eggs")
	contains(t, r.ReplyTo(omers).Text, "• milk (Dana)\n• eggs (Dana)\n• jam (Omer)")
	r.Kill()

	r.Start()
	contains(t, r.ReplyTo(r.Omer.Says(r.Group, "@claude cross the egg off the shopping list")).Text, "Removed: eggs")
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "!lists")).Text, "shopping:\n• milk (Dana)\n• jam (Omer)")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude what's left?"))
	contains(t, r.Prompt(), `"added":[{"by":"Dana","items":["milk"]},{"by":"Omer","items":["jam"]}]`)
}
