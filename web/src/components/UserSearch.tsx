import { Search } from "lucide-react";
import { useTranslation } from "react-i18next";

type Props = { label: string; userId: string | null; onSearch: (userId: string | null) => void };

export function UserSearch({ label, userId, onSearch }: Props) {
  const { t } = useTranslation();
  return (
    <form className="search" action={(form) => onSearch(String(form.get("userId")) || null)}>
      <input
        name="userId"
        type="search"
        aria-label={t("user.id")}
        placeholder={t("user.id")}
        defaultValue={userId ?? ""}
      />
      <button type="submit">
        <Search />
        {label}
      </button>
    </form>
  );
}
