game-poker = Покер
usage-poker =
    /poker{ $bot } открывает стол для холдема: от 2 до 9 игроков, игровые фишки, без дилера.
    Настройки: chips=1000, blinds=5/10, ante=1 или bbante=10, rising=10 (раздач до удвоения блайндов), clock=45, grace=60.
    На весь вечер: tournament, rebuys=2, buyin=500₽, rising=15m, levels=5/10,10/20,25/50, timebank=60, straddle. Итог всех вечеров: /leaderboard{ $bot }.
    /poker{ $bot } classic — пятикарточный дро, до 6 игроков. С audit=winner ключи открывает только победитель.
verb-end = закрыть покерный стол после этой раздачи
verb-pause = сделать в покере перерыв после этой раздачи
verb-resume = продолжить после перерыва
verb-ledger = показать, кто в плюсе и кто в минусе за покерным столом
help-leaderboard = кто больше всех выиграл в покер в этой группе
leaderboard = 🏆 Выигрыши в фишках. Проверенных столов: { $tables }.
leaderboard-line = { $place }. { $name }: { $sign }{ $net } (столов: { $tables })
leaderboard-empty = Здесь ещё не было покерного стола с проверенным итогом. Откройте его командой /poker{ $bot }.

## Options and refusals

poker-option-chips = В { $option }= нужно целое число фишек, не больше { $most }.
poker-option-blinds = В blinds= нужен малый блайнд, затем большой, например blinds=5/10.
poker-option-short = Стек { $chips } меньше большого блайнда { $big }. Увеличьте chips= или уменьшите blinds=.
poker-option-two-antes = Выберите одно: ante= (со всех) или bbante= (с большого блайнда).
poker-option-no-audit = audit= бывает только в /poker{ $bot } classic. В холдеме каждая карта проверяется при сдаче.
poker-option-audit = В audit= нужно all или winner.
poker-option-rising = В rising= нужно число раздач, например rising=10, или время от минуты до суток, например rising=15мин.
poker-option-levels = В levels= нужны растущие блайнды, от 2 до 30 уровней, например levels=5/10,10/20,25/50.
poker-option-two-blinds = levels= уже начинается с первых блайндов, уберите blinds=.
poker-option-buyin = В buyin= укажите, сколько стоит один стек, например buyin=500₽.
poker-refuse-tournament = Турнир уже идёт. После первого выбывшего новых игроков не сажают, и дважды тоже не садятся.
poker-refuse-rebuys = Сесть за стол снова — это докупка, а у вас их больше не осталось.
poker-refuse-closing = За этот стол больше не сажают.
poker-caution-remove = { $who } участвует в раздаче и потеряет всё поставленное. Раздача может быть отменена.

## The card

poker-title = 🃏 Покер: безлимитный холдем
poker-blinds = блайнды { $small }/{ $big }
poker-ante-each = { $blinds }, анте { $ante }
poker-ante-big-blind = { $blinds }, анте большого блайнда { $ante }
poker-hand = Раздача { $hand }, { $stakes }
poker-card-terms = Игровые фишки: по { $chips }, { $stakes }.
poker-card-rising = Блайнды растут раз в { $hands ->
        [1] раздачу
        [one] { $hands } раздачу
        [few] { $hands } раздачи
       *[many] { $hands } раздач
    }.
poker-card-clock = На ход { $seconds } { $seconds ->
        [one] секунда
        [few] секунды
       *[many] секунд
    }. Во время игры не закрывайте Тамаду.
poker-card-slow = Каждый ход и каждая карта передаются через чат вручную, так что игра будет медленной. Время на ход не ограничено.
poker-card-pot = Банк: { $pot }
poker-card-board = { $cards } · Банк: { $pot }
poker-card-seat = { $mark } { $who }: { $details }
poker-card-bet = поставлено { $chips }
poker-card-last = Раздача { $hand }:
poker-card-last-board = Раздача { $hand }, на столе { $cards }:
poker-closing = Стол закроется после этой раздачи.
poker-button-end = Закрыть после раздачи
poker-stage-lobby = Ждём, когда организатор начнёт игру.
poker-stage-waiting = Ждём, когда за столом будут двое с фишками.
poker-stage-shuffling = Тасуем…
poker-stage-dealing = Сдаём…
poker-stage-betting = Ходит { $who }.
poker-stage-drawing = Карты меняет { $who }.
poker-stage-showdown = Вскрытие: открывается { $who }.
poker-stage-audit = Открываем ключи и проверяем раздачу…
poker-stage-closed = Стол закрыт.
poker-note-fold = пас
poker-note-check = чек
poker-note-call = колл
poker-note-bet = ставка
poker-note-raise = рейз
poker-note-all-in = олл-ин
poker-note-muck = сброс
poker-note-broke = без фишек
poker-note-sitting-out = пропускает
poker-note-away = не на связи
poker-note-ready = ждёт раздачи
poker-task-turn = Ваш ход в раздаче { $hand }, стол ждёт.
poker-task-cards = Раздача { $hand } ждёт вас. Откройте Тамаду, пожалуйста.
poker-task-away = Стол играет без вас. Откройте Тамаду, и вам снова сдадут карты.
poker-card-rising-time = Блайнды растут раз в { $minutes } мин.
poker-card-levels = Дальше: { $levels }. Потом они удваиваются.
poker-card-worth = Один стек — это { $worth }. Тамада денег не переводит.
poker-card-tournament = Турнир: играем, пока все фишки не окажутся у одного.
poker-card-rebuys = { $most ->
        [0] Без докупок.
       *[other] Докупок на игрока: не больше { $most }.
    }
poker-card-straddle = Игрок после большого блайнда ставит страддл, вдвое больше.
poker-card-bank = Запас времени на весь вечер: по { $seconds } с.
poker-money = { $before }{ $amount }{ $after }
poker-nearly-full = В записи этого стола кончается место, поэтому после этой раздачи он закроется. Чтобы играть дальше, откройте новый стол.
poker-pausing = После этой раздачи будет перерыв.
poker-paused = Перерыв. Игру продолжит организатор.
poker-not-paused = Сейчас не перерыв.
poker-button-pause = Перерыв
poker-button-resume = Продолжить
poker-stage-rebuying = Ждём решения о докупке: { $who }.
poker-stage-extra-time = Дополнительное время: { $who }.
poker-stage-silent = Ждём ответа: { $who }…
poker-note-timed-out = время вышло
poker-task-rebuy = У вас кончились фишки. Докупите сейчас, чтобы остаться в турнире.

## A hand's history and result

poker-log-hand = Раздача { $hand }, баттон: { $who }
poker-log-ante = { $who }: анте { $chips }
poker-log-small-blind = { $who }: малый блайнд { $chips }
poker-log-big-blind = { $who }: большой блайнд { $chips }
poker-log-fold = { $who }: пас
poker-log-check = { $who }: чек
poker-log-call = { $who }: колл { $chips }
poker-log-bet = { $who }: ставка { $chips }
poker-log-raise = { $who }: рейз до { $chips }
poker-log-all-in = { $line }, олл-ин
poker-log-returned = { $who } забирает неуравненное: { $chips }
poker-log-flop = Флоп: { $cards }
poker-log-turn = Тёрн: { $cards }
poker-log-river = Ривер: { $cards }
poker-log-show = { $who } открывает { $cards }: { $name }
poker-log-muck = { $who } сбрасывает, не открывая
poker-log-forfeit = { $who } выбывает из раздачи
poker-result-shown = { $who } выигрывает { $chips }, { $name }: { $cards }
poker-result-unshown = { $who } выигрывает { $chips }
poker-log-straddle = { $who }: страддл { $chips }
poker-log-missed-blind = { $who }: пропущенный блайнд { $chips }
poker-exit-clock = { $who }: время вышло, пас{ $chips ->
        [0] {"."}
       *[other] , в банке остаётся { $chips }.
    }
poker-exit-silence = { $who } теряет связь и выбывает из раздачи{ $chips ->
        [0] {"."}
       *[other] , в банке остаётся { $chips }.
    }
poker-exit-left = { $who } уходит из-за стола{ $chips ->
        [0] {"."}
       *[other] , в банке остаётся { $chips }.
    }
poker-exit-kicked = { $who } выбывает по решению организатора{ $chips ->
        [0] {"."}
       *[other] , в банке остаётся { $chips }.
    }
poker-exit-cheated = { $who } нарушает правила и выбывает{ $chips ->
        [0] {"."}
       *[other] , в банке остаётся { $chips }.
    }
poker-result-void = Раздачу не доиграть, поэтому банк делится.
poker-result-void-refund = Раздачу не доиграть. Остальные забирают свои ставки и делят остаток.
poker-result-gets = { $who } получает { $chips }
poker-result-pot = { $pot }: { $line }
poker-pot-main = Основной банк
poker-pot-side = Побочный банк
poker-pot-side-number = Побочный банк { $number }
poker-class-high-card = старшая карта
poker-class-pair = пара
poker-class-two-pair = две пары
poker-class-three = тройка
poker-class-straight = стрит
poker-class-flush = флеш
poker-class-full-house = фулл-хаус
poker-class-four = каре
poker-class-straight-flush = стрит-флеш

## At the player's own agent

poker-my-cards = Ваши карты: { $cards }
poker-my-best = Ваши карты: { $cards } ({ $name })
poker-me-left = Вы вышли из-за стола.
poker-me-leaving = Вы выйдете после этой раздачи.
poker-me-sitting-out = Вы пропускаете раздачи: новых карт не будет, пока не вернётесь.
poker-me-rebuying = Фишки добавятся после этой раздачи.
poker-me-broke = Фишки кончились. Докупите, чтобы играть дальше.
poker-me-no-rebuys = Фишки кончились, и докупок больше нет.
poker-me-out = Вы выбыли из турнира. Можно остаться и смотреть.
poker-me-owes-blind = Вы пропустили блайнды и поставите их в следующей раздаче.
poker-offer-sit-out = Пропускать раздачи
poker-offer-come-back = Вернуться в игру
poker-offer-stay = Остаться за столом
poker-offer-rebuy = Докупить до { $chips }
poker-offer-stop-waiting = Больше не ждать: { $who }
poker-stop-waiting-costs = Кого не дождались, тот может потерять свои ставки в этой раздаче.
poker-offer-leave = Выйти из-за стола
poker-ask-bet = { $cards } · Банк: { $pot }. Ваш ход: { $choices }
poker-type-fold = пас
poker-type-check = чек
poker-type-call = колл { $chips }
poker-type-raise = рейз N (до { $min }–{ $max }), олл-ин
poker-do-fold = Пас
poker-do-check = Чек
poker-do-call = Колл { $chips }
poker-do-bet = Ставка
poker-do-raise = Рейз до
poker-preset-minimum = Мин.
poker-preset-half = ½ банка
poker-preset-three-quarters = ¾ банка
poker-preset-pot = Банк
poker-preset-all-in = Олл-ин
poker-bet-unknown = Напишите пас, чек, колл, олл-ин или рейз с целым числом, например рейз 120.
poker-bet-how-much = Укажите всю сумму, например рейз 120.
poker-bet-price = Колл стоит { $chips }. Напишите колл или рейз с суммой.
poker-bet-illegal = Так нельзя: { $why }.

## The verdict

poker-ledger = Итог за { $hands } { $hands ->
        [one] раздачу
        [few] раздачи
       *[many] раздач
    }:
poker-ledger-line = { $who }: { $sign }{ $net } (куплено { $bought }, осталось { $chips })
poker-ledger-empty = Ни одна раздача не доиграна.
poker-checked-bets = каждая ставка и выплата — по правилам
poker-checked-cards = доказательство каждой тасовки и каждой сданной или открытой карты
poker-unchecked-talk = что игроки не называли друг другу свои карты
poker-unchecked-clock = что пропустившие время действительно молчали: это известно лишь со слов бота
poker-unchecked-void = что отменённые раздачи (их { $hands }) не сорваны нарочно, ради напарника
rule-poker-bet = ставка против правил
rule-poker-show = открыты не те карты, что были сданы
rule-poker-key = у ключа нет верного доказательства
rule-poker-shuffle = не доказано, что колода — это перетасованная предыдущая
rule-poker-share = доля, нужная для открытия карты, неверна или отсутствует
poker-ledger-not-yet = Ещё не сыграно ни одной раздачи.
poker-places = 🏆 { $places }
poker-place = { $place }. { $who }
poker-transfers = Чтобы рассчитаться:
poker-transfer = { $from } → { $to }: { $amount }
poker-decided-hand = раздача { $hand } ({ $who })
poker-decided-more = и ещё { $count }
poker-unchecked-timeouts = пропуски времени, которые стоили кому-то раздачи: { $hands }
poker-unchecked-removals = удаления, которые стоили кому-то раздачи: { $hands }
rule-poker-escrow = доли, оставленные другим на случай отлучки, неверны или отсутствуют
rule-poker-piece = неверна часть, нужная, чтобы открыть карту за отсутствующего игрока

## Why an action is against the rules

poker-illegal-players = в раздаче участвуют от 2 до 23 разных игроков
poker-illegal-amounts = стек, блайнд или анте выходит за пределы
poker-illegal-not-in-hand = этот игрок не участвует в раздаче
poker-illegal-step = раздача сейчас на другом шаге
poker-illegal-turn = сейчас ход другого игрока
poker-illegal-check = чек невозможен, нужно доставить { $chips }
poker-illegal-call = уравнивать нечего
poker-illegal-small = ставка или рейз — не меньше чем до { $chips }
poker-illegal-large = стека хватает только до { $chips }
poker-illegal-not-reopened = неполный олл-ин не открывает торговлю заново
poker-illegal-nobody = ни у кого нет фишек, чтобы ответить на рейз
poker-illegal-shown = карты этого игрока уже открыты

## Replaying hand histories

poker-replay-not-toml = Это не файл PHH: не удалось прочитать строку { $line }.
poker-replay-long-hand = Раздача в строке { $line } занимает больше { $most } КБ, а настоящих раздач такого размера не бывает.
poker-replay-many-hands = В этом файле слишком много раздач. Разделите его так, чтобы в каждой части было не больше { $most }.
poker-replay-no-hands = В этом файле нет раздач.
poker-replay-count = Раздач, которые сходятся с правилами: { $agree } из { $hands }.
poker-replay-hand = Раздача { $hand }: { $cause }.
poker-replay-action = действие { $number }, «{ $action }»: { $why }
poker-replay-variant = вариант «{ $name }» не поддерживается, только безлимитный холдем (NT)
poker-replay-malformed = поле { $name } отсутствует или записано неверно
poker-replay-unfinished = действия обрываются до конца раздачи
poker-replay-stacks = в файле итоговые стеки { $recorded }, а по правилам выходит { $computed }
poker-replay-unreadable = это не действие холдема
poker-replay-card-count = неверное число карт
poker-replay-duplicate = эта карта уже сдана
poker-replay-not-held = этому игроку сданы другие карты
poker-replay-unknown-cards = на вскрытии есть неизвестные карты
