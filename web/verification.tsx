// The verdict on a transcript file. It needs no key and no bot.

import { useEffect, useState } from "preact/hooks";
import { agent } from "./agent";
import type { Navigation } from "./app";
import type { Checked } from "./model";
import { Alert, TopBar, Waiting } from "./parts/basics";
import { Grounds, Members, titleOf, Verdict } from "./parts/record";
import { reason, t } from "./words";

export function Verification({ text, navigation }: { text: string; navigation: Navigation }) {
  const [checked, setChecked] = useState<Checked>();
  useEffect(() => {
    void agent("showNone");
    agent("verify", text).then(setChecked, (error) => setChecked({ invalid: [reason(error)] }));
  }, [text]);

  if (!checked) return <Waiting text={t("page-verifying")} />;
  const record = "record" in checked ? checked.record : undefined;
  return (
    <main>
      <TopBar
        title={t("page-transcript")}
        subtitle={record && `${titleOf(record)} · ${record.group}`}
        onBack={() => navigation.go(null)}
      />
      {"invalid" in checked && <Alert text={checked.invalid.join("\n")} />}
      {record && (
        <>
          <Verdict record={record} />
          <Members members={record.members} me={null} />
          <Grounds record={record} isOwn={false} />
        </>
      )}
    </main>
  );
}
