package terms

import (
	"strings"
	"testing"
	"time"
)

func soundAlike(pair string) bool {
	words := Split(pair)
	first, second := SoundOf(words[0]), SoundOf(words[1])
	return first.IsLike(second) && second.IsLike(first)
}

func TestANameSoundsAlikeInAnotherScript(t *testing.T) {
	pairs := "דנה Dana, יוסי Yossi, משה Moshe, שרה Sarah, דוד David, מיכאל Michael, נועה Noa, עומר Omer, רות Ruth, " +
		"חיים Chaim, יעל Yael, צבי Tzvi, איתי Itai, אברהם Avraham, מאיה Maya, " +
		"Дана Dana, Сергей Sergey, Ольга Olga, Алексей Alexei, Мария Maria, Юлия Julia, Михаил Mikhail, " +
		"محمد Muhammad, محمد Mohamed, فاطمة Fatima, أحمد Ahmed, خالد Khaled, ليلى Layla, يوسف Yousef, علي Ali, " +
		"राहुल Rahul, प्रिया Priya, अमित Amit, Νίκος Nikos, אולגה Ольга, דנה دانا"
	for pair := range strings.SplitSeq(pairs, ", ") {
		if !soundAlike(pair) {
			t.Errorf("%s don't sound alike", pair)
		}
	}
}

func TestOtherWordsDoNotSoundAlike(t *testing.T) {
	pairs := "דן Dana, דנה Dan, דינה Dana, רון Rina, Дина Dana, Dana Danna, سمير Sara, 小明 Dana, 4471 Dana"
	for pair := range strings.SplitSeq(pairs, ", ") {
		if soundAlike(pair) {
			t.Errorf("%s sound alike", pair)
		}
	}
}

func TestAWordWithManyReadingsIsComparedQuickly(t *testing.T) {
	started := time.Now()
	for range 100 {
		if soundAlike("אאאאאאאאאאאא aeaeaeaeaeaeaeaeaeaeaeaex") {
			t.Fatal("they sound alike")
		}
		if elapsed := time.Since(started); elapsed > 10*time.Second {
			t.Fatalf("the comparisons have taken %s", elapsed)
		}
	}
}
