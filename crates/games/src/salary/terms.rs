//! What a poll asks for, as its command sets it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tamada_engine::{Arg, Options, Phrase, phrase};

use crate::amount::{self, Basis, PayTerms, Period, Rates};
use crate::seconds::{DAY, HOUR};

/// With two people, the sum tells each the other's figure.
pub(super) const GROUP: RangeInclusive<usize> = 3..=200;
const DEFAULT_SMALLEST: usize = 4;

const DEFAULT_MAX: u64 = 10_000_000_000;
/// Bounds the relay's search for the sum.
pub(super) const HIGHEST_MAX: u64 = 1_000_000_000_000;

pub(super) const DEADLINES: RangeInclusive<u64> = 1..=30 * DAY;

/// Which amount a poll asks for, within what range, and of how many people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terms {
    pub currency: Option<String>,
    pub period: Period,
    pub basis: Basis,
    pub min: u64,
    pub max: u64,
    /// No sum is taken over fewer people.
    pub smallest: usize,
    /// Only `salary/2` has any.
    #[serde(default, skip_serializing_if = "Rates::is_empty")]
    pub rates: Rates,
}

impl Terms {
    pub fn configure(options: &mut Options) -> Result<Self, Phrase> {
        let period = one_of(options, |word| match word.to_lowercase().as_str() {
            "monthly" | "ежемесячно" => Some(Period::Monthly),
            "yearly" | "annual" | "annually" | "ежегодно" => Some(Period::Yearly),
            _ => None,
        })?;
        let basis = one_of(options, |word| match word.to_lowercase().as_str() {
            "gross" | "гросс" | "брутто" => Some(Basis::Gross),
            "net" | "нетто" | "чистыми" => Some(Basis::Net),
            _ => None,
        })?;
        let currency = one_of(options, amount::currency)?;
        let mut bound = |key: &str| {
            let read = |text: String| {
                amount::read(&text, currency).map_err(|why| phrase!("salary-option-amount", option = key, why = why))
            };
            options.value(key)?.map(read).transpose()
        };
        let (min, max) = (bound("min")?, bound("max")?);
        let smallest = options.number("smallest", *GROUP.start() as u64..=*GROUP.end() as u64)?;
        let rates = options.value("rate")?.map(|text| amount::read_rates(&text, currency)).transpose()?;
        let terms = Self {
            currency: currency.map(str::to_owned),
            period: period.unwrap_or(Period::Yearly),
            basis: basis.unwrap_or(Basis::Gross),
            min: min.unwrap_or(0),
            max: max.unwrap_or(DEFAULT_MAX),
            smallest: smallest.map_or(DEFAULT_SMALLEST, |smallest| smallest as usize),
            rates: rates.unwrap_or_default(),
        };
        if terms.are_sound() {
            Ok(terms)
        } else {
            Err(phrase!("salary-option-bounds", usual = DEFAULT_MAX, highest = HIGHEST_MAX))
        }
    }

    pub fn are_sound(&self) -> bool {
        let is_code = |code: &str| amount::currency(code) == Some(code);
        self.min < self.max
            && self.max <= HIGHEST_MAX
            && GROUP.contains(&self.smallest)
            && self.currency.as_deref().is_none_or(is_code)
            && self.rates.keys().all(|code| is_code(code) && self.currency.as_ref().is_some_and(|own| own != code))
    }

    /// How a member's own words are read.
    pub fn pay(&self) -> PayTerms {
        let Self { currency, rates, period, basis, .. } = self.clone();
        PayTerms { currency, rates, period, basis: Some(basis) }
    }

    pub fn bounds(&self) -> RangeInclusive<u64> {
        self.min..=self.max
    }

    /// What this many amounts can add up to.
    pub fn sums(&self, count: usize) -> RangeInclusive<u64> {
        self.min * count as u64..=self.max * count as u64
    }

    /// Every agent folds the close through this, so a relay cannot waive it.
    pub fn allow_close(&self, count: usize) -> Result<(), Phrase> {
        if count < self.smallest {
            return Err(phrase!("salary-too-few", smallest = self.smallest, count = count));
        }
        Ok(())
    }

    pub fn money(&self, amount: impl Into<Arg>) -> Phrase {
        match self.currency.as_deref() {
            Some(currency) => phrase!("salary-money", amount = amount.into(), currency = currency),
            None => Phrase::just(amount),
        }
    }

    /// Money with two decimals, unless both are zero.
    pub fn hundredths(&self, hundredths: u64) -> Phrase {
        self.money(match hundredths % 100 {
            0 => Arg::Number(hundredths / 100),
            _ => Arg::Hundredths(hundredths),
        })
    }

    /// "a year, before tax".
    pub fn measure(&self) -> Phrase {
        match (self.period, self.basis) {
            (Period::Monthly, Basis::Gross) => phrase!("salary-monthly-gross"),
            (Period::Monthly, Basis::Net) => phrase!("salary-monthly-net"),
            (Period::Yearly, Basis::Gross) => phrase!("salary-yearly-gross"),
            (Period::Yearly, Basis::Net) => phrase!("salary-yearly-net"),
        }
    }

    pub fn unit(&self) -> Phrase {
        match self.currency.as_deref() {
            Some(currency) => phrase!("salary-in-currency", currency = currency),
            None => phrase!("salary-in-agreed-currency"),
        }
    }

    /// Only for bounds that someone has set.
    pub fn bounds_line(&self) -> Option<Phrase> {
        let are_set = self.bounds() != (0..=DEFAULT_MAX);
        are_set.then(|| phrase!("salary-card-bounds", min = self.min, max = self.money(self.max)))
    }

    /// The card's first lines.
    pub fn lines(&self) -> Vec<Phrase> {
        let mut lines = vec![phrase!("salary-card-asks", measure = self.measure(), unit = self.unit())];
        lines.extend(self.bounds_line());
        if let Some(own) = self.currency.as_deref().filter(|_| !self.rates.is_empty()) {
            let rates = self
                .rates
                .iter()
                .map(|(code, rate)| phrase!("salary-rate", code = code.as_str(), rate = rate.to_string(), own = own));
            lines.push(phrase!("salary-card-rates", rates = rates.collect::<Vec<_>>()));
        }
        lines
    }
}

/// Takes every word that `read` knows, as long as they agree.
fn one_of<T: PartialEq>(options: &mut Options, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Phrase> {
    let first = options.word(&read);
    while let Some(other) = options.word(&read) {
        if first != Some(other) {
            return Err(phrase!("salary-option-clash"));
        }
    }
    Ok(first)
}

/// `deadline=`, in seconds.
pub(super) fn deadline(options: &mut Options) -> Result<Option<u64>, Phrase> {
    let read = |text: String| {
        duration(&text.to_lowercase())
            .filter(|seconds| DEADLINES.contains(seconds))
            .ok_or(phrase!("salary-option-deadline"))
    };
    options.value("deadline")?.map(read).transpose()
}

/// "36h", "1 day 12 hours", "2 дня". A bare number counts hours.
pub(super) fn duration(text: &str) -> Option<u64> {
    if let Ok(hours) = text.parse::<u32>() {
        return Some(u64::from(hours) * HOUR);
    }
    let (mut rest, mut seconds) = (text, 0_u64);
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let (unit, after) = after.split_at(after.find(char::is_numeric).unwrap_or(after.len()));
        let unit = match unit.trim().trim_end_matches(['.', ',']) {
            "s" | "sec" | "secs" | "second" | "seconds" | "с" | "сек" | "секунд" => 1,
            "m" | "min" | "mins" | "minute" | "minutes" | "м" | "мин" | "минута" | "минуты" | "минут" => {
                60
            }
            "h" | "hr" | "hrs" | "hour" | "hours" | "ч" | "час" | "часа" | "часов" => HOUR,
            "d" | "day" | "days" | "д" | "дн" | "день" | "дня" | "дней" | "сутки" | "суток" => {
                DAY
            }
            "w" | "week" | "weeks" | "нед" | "неделя" | "недели" => 7 * DAY,
            _ => return None,
        };
        seconds = seconds.checked_add(u64::from(count.parse::<u32>().ok()?) * unit)?;
        rest = after;
    }
    Some(seconds)
}

/// A duration in the largest unit that measures it exactly.
pub(super) fn span(seconds: u64) -> Phrase {
    match seconds {
        _ if seconds.is_multiple_of(DAY) => phrase!("salary-days", count = seconds / DAY),
        _ if seconds.is_multiple_of(HOUR) => phrase!("salary-hours", count = seconds / HOUR),
        _ if seconds.is_multiple_of(60) => phrase!("salary-minutes", count = seconds / 60),
        _ => phrase!("salary-seconds", count = seconds),
    }
}
