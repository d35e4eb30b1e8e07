// What a member must see before anything else in a game.

import { useState } from "preact/hooks";
import { preferences } from "../device/launch";
import { withRole } from "../games/play";
import type { Screen } from "../model";
import { t } from "../words";
import { Lines } from "./basics";

/** News of a giftee can be put away. That does not reach the agent, whose next request would show the bot who had it. */
export function OwnAlerts({ screen: { id, mine, view } }: { screen: Screen }) {
  const alerts = withRole(mine, "alert");
  const change = view?.game === "santa" ? view.change : undefined;
  const [seen, setSeen] = useState(preferences.get(`change-seen-${id}`));
  const putAway = (change: string) => {
    preferences.set(`change-seen-${id}`, change);
    setSeen(change);
  };
  return alerts.length === 0 || (change !== undefined && change === seen) ? null : (
    <section class="card warning" role="alert">
      <Lines lines={alerts} />
      {change && (
        <button type="button" onClick={() => putAway(change)}>
          {t("page-santa-seen")}
        </button>
      )}
    </section>
  );
}
