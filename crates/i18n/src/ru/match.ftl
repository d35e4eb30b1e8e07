game-match = Совпадения
usage-match =
    /match{ $bot }: найти тех, у кого такие же интересы, не раскрывая их остальным.
    /match{ $bot } people: узнать, взаимен ли ваш выбор.
    items=3 — сколько вариантов вводит каждый (до 10); hours=48 — сколько часов ждать ответов.

## The card

match-title-interests = 💞 Совпадения: общие интересы
match-title-people = 💞 Совпадения: кто выбрал друг друга
match-card-interests = Каждый втайне вводит до { $items ->
        [one] { $items } интереса
       *[other] { $items } интересов
    }. О совпадении узнают только те двое, у кого оно есть.
match-card-people = Каждый втайне выбирает до { $items ->
        [one] { $items } человека
       *[other] { $items } человек
    }. Об этом узнают только те, кто выбрал друг друга. Нужно не меньше { $fewest } участников.
match-card-answered = Ответили: { $count } из { $total }.
match-card-deadline = Срок ответа: { $time }. Организатор может не ждать: /kick{ $bot }.
match-task-answer = Все в сборе. Откройте Тамаду, чтобы сравнить свои ответы с остальными.
match-task-look = Откройте Тамаду и посмотрите, есть ли совпадения.
match-too-few = При items={ $items } нужно не меньше { $fewest } участников, а сейчас их { $count }: иначе можно было бы выбрать почти всех. Подождите остальных или начните заново с меньшим items=.

## In the agent

match-ask-interests = Ваши интересы, не больше { $most }, каждый отдельно. Лучше всего совпадают короткие обычные слова.
match-ask-people = Кого вы выбираете? Не больше { $most }, каждого отдельно. Если человека ещё нет в игре, укажите его @username или полное имя точно как в Telegram.{ $who_count ->
        [0] { "" }
       *[other] { " " }Уже в игре: { $who }.
    }
match-offer-correct = Заменить введённое
match-offer-choose = Выбрать заново из тех, кто уже в игре
match-confirm-one = «{ $item }» будет считаться одним интересом и совпадёт только целиком. Оставить так?
match-confirm-picks = Ваш выбор: { $picks }. Всё верно?
match-pick-member = { $who } ({ $handle })
match-pick-awaited = { $item } (пока не в игре)
match-pick-void = { $item } (не подходит никому или подходит нескольким, поэтому не считается)
match-items-none = Введите хотя бы один вариант.
match-items-many = В этой игре можно ввести не больше { $most }, а у вас { $count }.
match-item-empty = Вариант № { $number } пустой.
match-item-long = Вариант № { $number } слишком длинный: можно не больше { $most } символов.
match-item-twice = «{ $item }» повторяет один из прежних вариантов. Каждый считается один раз.
match-pick-self = Себя выбрать нельзя.
match-pick-unclear = «{ $item }» подходит нескольким: { $who }. Укажите @username или номер с #, который стоит рядом с именем.
match-pick-username = «{ $item }» не похоже на один @username. Вводите каждого отдельно.
match-no-more-corrections = Исправлений больше не осталось. Чтобы изменить ещё раз, выйдите и присоединитесь заново.
match-warn-too-late = Исправление пришло уже после начала и не засчитано. В силе прежнее: { $items }. Продолжить с ним?
match-memo-lost = Не удаётся прочитать то, что вы ввели, поэтому ответить за вас не получится.
match-view-items = Вы ввели: { $items }.
match-view-shared = 💞 Вы и { $who }, общее: { $items }.
match-view-mutual = 💞 Вы и { $who } выбрали друг друга.
match-view-more = Ответили ещё не все, так что совпадения ещё могут появиться.
match-view-none = На этот раз совпадений нет. То, что вы ввели, осталось тайной.

## The verdict

match-result = Ответами обменялись участники: { $count }. Каждый видит только свои совпадения.
match-result-silent = Нет ответа: { $who }. Не хватает только совпадений с теми, кто не ответил.
match-failed = Ответивших меньше двух, поэтому сравнивать нечего.
match-checked-items = что каждый участник закрепил собственные варианты, не больше { $items }, до первого ответа
match-checked-answers = что каждый ответ получен из этих вариантов, не выдумывает совпадений и не скрывает их
match-unchecked-honesty = что участники ввели правду и не сговорились делиться догадками
rule-match-items = не доказано, что зашифрованные варианты свои и составлены правильно
rule-match-answer = не доказано, что ответ получен из введённых вариантов
rule-match-skipped = в ответе пропущен один из участников

## Scripted friends

match-sample-chess = шахматы
match-sample-jazz = джаз
match-sample-hiking = походы
match-sample-baking = выпечка
match-sample-karaoke = караоке
match-sample-fishing = рыбалка
match-sample-tango = танго
match-term-handles = Кого можно было выбрать: { $who }.
match-confirm-group = Каждый из них узнает, есть ли у вас совпадение. Состав верный?
