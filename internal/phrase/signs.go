package phrase

// signs are what a language is recognised by. Some are of languages that have no table, and are here so that those
// aren't taken for their neighbours.
type signs struct {
	lang Lang
	// words are its function words, and the commonest words of a request. They are compared without accents. A word
	// that is common in several languages must be listed for each of them.
	words string
	// letters make any word that has one of them a sign.
	letters string
	// enough is the least number of signs that a text must have.
	enough int
}

// latinSigns leave out the lone consonant of a form such as "l'heure", since codes and units have those too.
func latinSigns() []signs {
	return []signs{
		{lang: LangEnglish, enough: 2, words: "the a an and or but of to in on at for from with about by as is " +
			"are was were am be been do does did don didn doesn have has had can could will would should i me my " +
			"you your he him his she her it its we us our they them their this that these those there here what " +
			"when where who why how which not no yes so if then than any some all just up out ll ve re " +
			"please thanks today tomorrow tonight yesterday next every time said say tell know mean come get go " +
			"make need want remind reminder forget translate summarise summarize much many also now " +
			"too show list cancel"},
		{lang: LangSpanish, enough: 2, words: "¿ el la los las un una unos y o pero de del a al en con sin por " +
			"para sobre que quién quiénes cuál cuándo dónde cómo cuánto cuántos porque es son soy eres somos está " +
			"están estoy estamos este esta esto ese esa eso fue era hay ha han he has tengo tiene tienes tenemos " +
			"puedes puede yo tú él ella nosotros me te se nos le les lo mi mis tu tus su sus no sí ya muy más " +
			"también todo todos nada algo alguien aquí ahora hoy mañana ayer noche hora cada hasta desde dijo dime " +
			"vamos va voy da ir hacer quiero favor gracias hola bien recuérdame recuérdanos recordatorio " +
			"cancela resumen dos algún día días horas semana minutos"},
		{lang: LangPortuguese, enough: 2, letters: "ãõ", words: "o a os as um uma e ou mas de do da dos das ao em " +
			"no na nos nas com sem por para pra pro pelo pela sobre que quem qual quando onde como quanto quantos " +
			"porque é são sou somos está estão estou estamos tá este esta isto esse essa isso foi era há tem tenho " +
			"temos pode eu tu você vocês vc ele ela gente me te se lhe meu minha meus seu sua não sim já muito mais " +
			"também tudo todo todos nada algo alguém aqui agora hoje amanhã ontem noite hora horas cada até desde " +
			"disse falou vamos vai vou ir fazer quero favor obrigado obrigada oi olá bem só lembre lembra " +
			"lembrete cancela resumo algum dia dias semana minutos"},
		{lang: LangFrench, enough: 2, words: "le la les un une des du de et ou mais à au aux en dans avec sans " +
			"pour par sur chez que qu qui quoi quel quelle quand où comment combien pourquoi est sont suis es " +
			"sommes ce cette ces ça était y a as ai ont avez peux peut je tu il elle on nous vous ils me te " +
			"se moi toi mon ma mes ton ta son sa notre votre ne pas non oui si très plus aussi tout tous rien " +
			"ici maintenant aujourd hui demain hier soir heure chaque dit dis va vais faire fait veux plaît merci " +
			"bonjour salut bien rappelle rappel annule"},
		{lang: LangGerman, enough: 2, letters: "ß", words: "der die das den dem des ein eine einen einem und oder " +
			"aber von vom zu zum zur in im an am auf aus bei mit nach für über um dass was wer wann wo wie warum " +
			"welche ist sind bin bist war hat habe hab hast haben wird kann kannst können soll gibt ich du er sie " +
			"es wir ihr mich mir dich dir uns sich mein meine man nicht kein keine nein ja noch schon auch sehr " +
			"nur so also da alle alles nichts etwas jemand hier jetzt heute morgen gestern uhr jeden bis gesagt " +
			"sag geht kommt machen will bitte danke hallo gut mal denn wenn erinnere erinner daran"},
		{lang: "it", enough: 2, words: "il lo la i gli le un una uno e o ma di del della dei da dal a al alla " +
			"alle ai in nel nella con senza per su sul che chi cosa quale quando dove come quanto perché è sono " +
			"sei siamo sta questo questa quello era ci ha ho hai hanno abbiamo puoi può io tu lui lei noi voi mi " +
			"ti si me te se ne mio mia tuo sua non no sì già molto più anche tutto tutti niente qualcuno qui ora " +
			"oggi domani ieri stasera ogni detto andiamo va fare voglio favore grazie ciao bene ricordami"},
		{lang: "nl", enough: 2, words: "de het een en of maar van naar te in op aan bij met voor over om uit dat " +
			"die dit deze wat wie wanneer waar hoe waarom welke is zijn ben was heeft heb hebben wordt kan kun " +
			"kunnen moet ik je jij hij ze zij we wij jullie me mij ons mijn er niet geen nee ja nog al ook heel " +
			"alle alles iets iemand hier nu vandaag morgen gisteren vanavond uur elke gezegd gaan gaat komt " +
			"bedankt hallo goed als dan herinner"},
		{lang: "ca", enough: 2, words: "el la els les un una i o però de del a al en amb sense per que què qui " +
			"quan on com és són està aquest aquesta això hi ha he hem jo tu em et es ens us meu no sí ja molt més " +
			"també tot avui demà ahir hora va vaig fer vull gràcies hola"},
		{lang: "ro", enough: 2, words: "și sau dar de din la în cu pe pentru un o că ce cine când unde cum este e " +
			"sunt am ai a au eu tu el ea noi mi te se ne să nu da mai foarte azi mâine ora mulțumesc"},
		{lang: "tr", enough: 2, letters: "ığş", words: "ve bir bu o de da ne mi mu için ile ben sen biz var yok " +
			"çok ama en her saat zaman nerede bugün evet"},
		{lang: "pl", enough: 2, letters: "łąężśćń", words: "i a o w z na do od po za to ta ten te co kto kiedy " +
			"gdzie jak czy jest ma mam ja ty on my mi mnie nie no tak ale dla jutro"},
	}
}

// cyrillicSigns need fewer words than the Latin ones, since the script leaves few languages to choose from.
func cyrillicSigns() []signs {
	return []signs{
		{lang: LangRussian, enough: 1, letters: "ыэё", words: "и в во на не с со у о к по за из от до для а но или " +
			"да нет я он она оно они мне меня нам нас тебя тебе его её их мой что кто где когда как какой какая " +
			"какое почему зачем сколько чем так там тут здесь уже ещё тоже только очень если есть будет можно " +
			"нужно надо всё всем ли же сейчас сегодня завтра вчера вечером утром через время привет спасибо " +
			"пожалуйста хорошо скажи расскажи напомни напоминание отмени сделай"},
		{lang: "uk", enough: 1, letters: "іїєґў", words: "й в на не з у о по за до для а але або чи та так я ти ми " +
			"ви вона вони мене нам нас тебе його що хто де коли як який яка чому це там тут вже ще теж дуже якщо " +
			"буде можна треба все зараз завтра вчора через дякую ласка добре скажи нагадай"},
		{lang: "bg", enough: 1, words: "и в във на не с със у по за от до а но или да аз ти той тя ние вие ми ме " +
			"се си е са съм ще ли че какво кой къде кога как защо колко това там тук вече още много ако има няма " +
			"може трябва сега днес утре вчера моля благодаря здравей напомни"},
		{lang: "sr", enough: 1, letters: "јљњћђџѓќѕ", words: "и у на не са о по за из од до а али или да ти он " +
			"она ми ме се си су сам ли шта што ко где кад када како зашто ово данас сутра хвала"},
		{lang: "kk", enough: 1, letters: "әғқңөұүһіыэҳҷӣӯ", words: "мен сен бар не да"},
	}
}

// arabicSigns rely on letters: Persian and Urdu write their own forms of the common letters ي and ك.
func arabicSigns() []signs {
	return []signs{
		{lang: LangArabic, enough: 1, letters: "يكةىأإ", words: "من ما ماذا لماذا هل عن مع هذا هذه هو هم انا انت " +
			"نحن لا نعم او ان لم لن قد ثم بعد قبل عند هنا الان غدا امس شو شنو مش بس مرحبا السلام"},
		{lang: "fa", enough: 1, letters: "یکپچژگٹڈڑںھہےۆێڕڵ", words: "من ما هم او بعد قبل از را است هست در تو " +
			"شما فردا امروز ساعت ممنون"},
	}
}
