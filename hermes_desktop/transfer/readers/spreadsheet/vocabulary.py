"""The usual names of columns, statuses and priorities, by language. The person maps those that are missing.

Of two columns that could serve, the one named earlier does. Case, punctuation and accents make no difference.
"""

from typing import NamedTuple


class Words(NamedTuple):
    columns: dict[str, str]
    statuses: dict[str, str]
    priorities: dict[str, str]
    yes: str
    no: str
    jira_key: str  # Jira's headings for ABC-12, and for the number that stays when an issue is moved.
    jira_id: str


# fmt: off
LANGUAGES = {
    "en": Words(
        {
            "title": "title, summary, task name, task title, card name, issue title, task, tasks, subject, name, "
            "to do, action item, item, issue, action, activity, story",
            "body": "description, body, card description, task description, details, notes, note, desc, content",
            "id": "key, id, identifier, issue id, task id, card id, card, issue number, number, no, nr, #",
            "status": "status, state, list, list name, column, stage, section, section/column",
            "category": "status category",
            "resolution": "resolution, state reason",
            "done": "done, completed, complete, is done, finished, closed, resolved, completed at, closed at, "
            "completed on, date completed, completion date",
            "archived": "canceled, cancelled, canceled at, archived, archived at",
            "labels": "labels, label, tags, tag, category, categories",
            "priority": "priority, prio, importance",
            "due": "due date, due, due on, due at, due by, deadline, date due, target date, end date",
            "created": "created, created at, created on, created date, date created, creation date, created time",
            "moved": "moved, updated, updated at, last updated, last modified, modified",
            "board": "board, board name, project name, project",
            "comments": "comment, comments",
            "after": "after, blocked by, depends on, dependencies, predecessors, inward issue link (blocks), "
            "blocked by (dependencies)",
            "blocks": "blocks, blocking, outward issue link (blocks), blocking (dependencies)",
            "parent": "parent task, parent issue, parent key, parent id, parent",
            "result": "result",
        },
        {
            "done": "done, closed, complete, completed, finished, resolved, fixed, shipped, released, merged",
            "archived": "archived, archive, canceled, cancelled, duplicate, won't do, won't fix, not planned, "
            "rejected, declined",
            "backlog": "backlog, to do, open, new, not started, no status, unresolved, untitled section",
            "label": "in progress, doing, in review, review, blocked, on hold, waiting, ready, reopened, testing, "
            "triage, selected for development, running, needs you",
        },
        {
            "urgent": "urgent, highest, critical, blocker, very high, p0", "high": "high, major, important, p1",
            "medium": "medium, normal, med, p2", "low": "low, lowest, minor, trivial, very low, p3, p4",
            "none": "none, no priority, -",
        },
        "yes, y, true, 1, x, o, done, checked, 100%, ✓, ✔, ✅, ☑", "no, n, false, 0, -, unchecked, ☐",
        "issue key, work item key", "issue id, work item id",
    ),
    "ko": Words(
        {
            "title": "제목, 요약, 작업명, 업무명, 할 일, 작업, 업무, 과제, 이름, 항목",
            "body": "설명, 내용, 업무 내용, 작업 내용, 상세 내용, 상세, 본문, 메모, 비고",
            "id": "키, 번호, 순번", "status": "상태, 진행 상태, 진행 상황", "category": "상태 범주",
            "resolution": "해결책", "done": "완료, 완료 여부, 완료일, 해결됨", "archived": "취소, 보관됨",
            "labels": "레이블, 라벨, 태그, 분류, 카테고리", "priority": "우선순위, 중요도",
            "due": "기한, 마감일, 마감, 마감 기한, 마감 날짜, 종료일",
            "created": "만듦, 생성일, 등록일, 작성일, 만든 날짜", "moved": "업데이트, 수정일, 변경일",
            "board": "보드, 프로젝트 이름, 프로젝트", "comments": "댓글, 코멘트", "after": "선행 작업",
            "parent": "상위 항목, 상위 작업", "result": "결과",
        },
        {
            "done": "완료, 완료됨, 해결됨, 닫힘, 종료, 끝", "archived": "취소, 취소됨, 보관, 보관됨, 중복",
            "backlog": "백로그, 할 일, 해야 할 일, 열림, 미해결", "label": "진행 중, 검토 중, 보류",
        },
        {
            "urgent": "긴급, 가장 높음, 매우 높음", "high": "높음, 상", "medium": "보통, 중간, 중",
            "low": "낮음, 가장 낮음, 하", "none": "없음",
        },
        "예, 네, 완료", "아니오, 아니요, 미완료", "이슈 키", "이슈 ID",
    ),
    "de": Words(
        {
            "title": "titel, aufgabe, zusammenfassung, betreff", "body": "beschreibung, notizen", "id": "schlüssel",
            "status": "zustand", "category": "statuskategorie", "resolution": "lösung",
            "done": "erledigt, abgeschlossen", "labels": "stichwörter, schlagwörter", "priority": "priorität",
            "due": "fällig, fälligkeitsdatum, fällig am, frist", "created": "erstellt, erstellt am",
            "moved": "aktualisiert, geändert", "board": "projektname, projekt", "comments": "kommentar, kommentare",
            "after": "blockiert von, vorgänger", "parent": "übergeordnet, übergeordnetes element",
        },
        {
            "done": "erledigt, fertig, geschlossen, abgeschlossen, gelöst, behoben",
            "archived": "abgebrochen, abgelehnt, archiviert, duplikat, wird nicht erledigt",
            "backlog": "offen, neu, zu erledigen, aufgaben, nicht erledigt", "label": "in arbeit, in bearbeitung",
        },
        {
            "urgent": "dringend, höchste, kritisch, sehr hoch", "high": "hoch", "medium": "mittel",
            "low": "niedrig, niedrigste, gering", "none": "keine",
        },
        "ja, wahr", "nein, falsch", "vorgangsschlüssel", "vorgangs-id",
    ),
    "fr": Words(
        {
            "title": "titre, tâche, résumé, nom de la tâche, sujet, nom", "body": "descriptif, remarques",
            "id": "clé", "status": "statut, état", "category": "catégorie d'état",
            "done": "résolu, résolue, terminé, terminée, fait", "labels": "étiquettes, étiquette, libellés",
            "priority": "priorité", "due": "date d'échéance, échéance, date limite",
            "created": "création, date de création, créé, créé le", "moved": "mise à jour, mis à jour, modifié le",
            "board": "nom du projet, projet", "comments": "commentaire, commentaires",
            "after": "bloqué par, dépend de, lien du ticket entrant (blocks), lien du ticket entrant (bloquer)",
            "blocks": "lien de ticket sortant (blocks), lien de ticket sortant (bloquer)", "parent": "tâche parente",
        },
        {
            "done": "terminé, terminée, terminés, fait, fini, fermé, fermée, résolu, résolue, clos, clôturé, corrigé",
            "archived": "annulé, annulée, rejeté, refusé, abandonné, archivé, doublon, ne sera pas fait",
            "backlog": "à faire, ouvert, ouverte, nouveau, non résolu", "label": "en cours, en attente, en revue",
        },
        {
            "urgent": "urgente, critique, bloquant, bloquante, la plus élevée, très haute",
            "high": "haute, élevée, majeur, majeure", "medium": "moyenne, moyen, normale",
            "low": "basse, faible, mineur, mineure, la plus basse", "none": "aucune",
        },
        "oui, vrai", "non, faux", "clé de ticket, clé du ticket", "id de ticket, id du ticket",
    ),
    "es": Words(
        {
            "title": "título, tarea, resumen, nombre de la tarea, asunto, nombre", "body": "descripción, notas",
            "id": "clave", "status": "estado", "category": "categoría de estado", "resolution": "resolución",
            "done": "resuelta, resuelto, completada, completado, hecho", "labels": "etiquetas, etiqueta",
            "priority": "prioridad", "due": "fecha de vencimiento, fecha límite, vencimiento, fecha de entrega",
            "created": "creada, creado, fecha de creación", "moved": "actualizada, actualizado",
            "board": "nombre del proyecto, proyecto", "comments": "comentario, comentarios",
            "after": "bloqueada por, bloqueado por, depende de", "parent": "clave principal, tarea principal",
        },
        {
            "done": "hecho, hecha, listo, completado, completada, finalizado, finalizada, terminado, terminada, "
            "cerrado, cerrada, resuelto, resuelta",
            "archived": "cancelado, cancelada, rechazado, rechazada, archivado, duplicado, duplicada, no se hará",
            "backlog": "por hacer, tareas por hacer, pendiente, abierto, abierta, nuevo, nueva, sin resolver",
            "label": "en curso, en progreso, en revisión, bloqueado",
        },
        {
            "urgent": "crítica, muy alta, la más alta, más alta", "high": "alta, alto", "medium": "media, medio",
            "low": "baja, bajo, muy baja, la más baja, más baja", "none": "ninguna",
        },
        "sí, verdadero", "falso", "clave de incidencia, clave de la incidencia", "id de la incidencia",
    ),
    "pt": Words(
        {
            "title": "resumo, tarefa, nome da tarefa, assunto, nome", "body": "descrição, observações",
            "id": "chave", "status": "situação", "category": "categoria do status, categoria de status",
            "resolution": "resolução", "done": "resolvido, concluído, concluída, concluído em",
            "labels": "rótulos, categorias", "priority": "prioridade",
            "due": "data limite, data de entrega, data de vencimento, prazo",
            "created": "criado, criado em, data de criação", "moved": "atualizado, atualizado(a), atualizado em",
            "board": "nome do projeto, projeto", "comments": "comentar", "parent": "chave pai, pai, tarefa pai",
        },
        {
            "done": "concluído, concluída, itens concluídos, feito, feita, fechado, fechada, resolvido, resolvida",
            "archived": "arquivado, rejeitado, não será feito",
            "backlog": "a fazer, para fazer, tarefas pendentes, itens pendentes, pendente, aberto, aberta, novo, "
            "não resolvido",
            "label": "em andamento, em progresso, em análise, em revisão, fazendo",
        },
        {"urgent": "mais alta, altíssima, muito alta", "low": "baixa, baixo, mais baixa", "none": "nenhuma"},
        "sim, verdadeiro", "não", "chave da item, chave do item, chave da issue, chave do problema",
        "id da item, id do item, id da issue, id do problema",
    ),
    "it": Words(
        {
            "title": "titolo, riepilogo, attività, oggetto", "body": "descrizione", "id": "chiave", "status": "stato",
            "category": "categoria stato", "resolution": "risoluzione", "done": "risolto, risolti, completato",
            "labels": "etichette", "priority": "priorità", "due": "data di scadenza, scadenza",
            "created": "creato, creati, data di creazione", "moved": "aggiornato, aggiornati",
            "board": "nome progetto, progetto", "comments": "commento, commenti",
        },
        {
            "done": "fatto, completato, completata, chiuso, chiusa, risolto, risolta",
            "archived": "annullato, annullata, rifiutato, archiviato, duplicato",
            "backlog": "da fare, da completare, aperto, aperta, nuovo", "label": "in corso, in revisione",
        },
        {"urgent": "massima", "low": "bassa, minima", "none": "nessuna"},
        "vero", "falso", "chiave ticket, chiave del ticket", "id ticket, id del ticket",
    ),
    "nl": Words(
        {
            "title": "samenvatting, taak, onderwerp, naam", "body": "beschrijving, omschrijving",
            "category": "statuscategorie", "done": "opgelost, voltooid", "priority": "prioriteit",
            "due": "vervaldatum, einddatum", "created": "aangemaakt, gemaakt", "moved": "bijgewerkt",
            "board": "projectnaam", "comments": "opmerking, opmerkingen",
        },
        {
            "done": "gereed, klaar, voltooid, gesloten, opgelost, afgerond", "archived": "geannuleerd, afgewezen",
            "backlog": "te doen, nog doen, nieuw", "label": "actief, bezig, in behandeling",
        },
        {"urgent": "hoogste", "high": "hoog", "medium": "gemiddeld", "low": "laag, laagste", "none": "geen"},
        "waar", "nee, onwaar", "issuecode", "issue-id",
    ),
    "pl": Words(
        {
            "title": "tytuł, podsumowanie, zadanie, temat, nazwa", "body": "opis", "id": "klucz",
            "category": "kategoria statusu", "resolution": "rozwiązanie", "done": "rozwiązane", "labels": "etykiety",
            "priority": "priorytet", "due": "termin", "created": "utworzono, utworzone",
            "moved": "zaktualizowano, zaktualizowane", "board": "nazwa projektu", "comments": "komentarz",
        },
        {
            "done": "gotowe, zrobione, zamknięte, rozwiązane, zakończone", "archived": "anulowane, odrzucone",
            "backlog": "do zrobienia, otwarte, nowe", "label": "w toku",
        },
        {"urgent": "najwyższy, pilny", "high": "wysoki", "medium": "średni", "low": "niski, najniższy", "none": "brak"},
        "tak, prawda", "nie, fałsz", "klucz zgłoszenia", "id zgłoszenia, identyfikator zgłoszenia",
    ),
    "ru": Words(
        {
            "title": "тема, резюме, название, заголовок, задача", "body": "описание", "id": "ключ, код",
            "status": "статус, состояние", "category": "категория статуса", "resolution": "решение",
            "done": "дата решения, решено, выполнено", "labels": "метки, теги", "priority": "приоритет",
            "due": "срок исполнения, срок", "created": "создано, дата создания", "moved": "обновлено",
            "board": "название проекта, проект", "comments": "комментарий, комментарии",
        },
        {
            "done": "готово, сделано, выполнено, завершено, закрыт, закрыта, закрыто, решено, решена",
            "archived": "отменено, отменена, отклонено, архив, дубликат",
            "backlog": "к выполнению, сделать, открыт, открыта, открыто, новая, бэклог", "label": "в работе",
        },
        {"urgent": "наивысший, критический, срочно", "high": "высокий", "medium": "средний", "low": "низкий"},
        "да, истина", "нет, ложь", "ключ задачи, ключ проблемы, ключ запроса",
        "идентификатор задачи, идентификатор проблемы, идентификатор запроса",
    ),
    "ja": Words(
        {
            "title": "要約, タイトル, 件名, 題名, タスク名, タスク", "body": "説明, 詳細, 内容, メモ, 備考",
            "id": "キー, 番号", "status": "ステータス, 状態", "category": "ステータスカテゴリ",
            "resolution": "解決状況", "done": "解決日, 完了日, 完了", "labels": "ラベル, タグ",
            "priority": "優先度", "due": "期限, 期限日, 期日, 締切", "created": "作成日, 登録日",
            "moved": "更新日", "board": "プロジェクト名, プロジェクト", "comments": "コメント", "parent": "親, 親課題",
        },
        {
            "done": "完了, 完了済み, クローズ, クローズ済み, 終了, 解決済み, 済, 済み, 対応済み",
            "archived": "キャンセル, 中止, 却下, 重複, アーカイブ, 対応しない",
            "backlog": "未着手, 未対応, 未解決, オープン, 新規, やること, バックログ",
            "label": "進行中, 作業中, 対応中, 処理中, レビュー中, 保留",
        },
        {"urgent": "最高, 緊急", "high": "高", "medium": "中, 通常", "low": "低, 最低", "none": "なし"},
        "はい, 済, 完了", "いいえ, 未完了", "課題キー", "課題ID",
    ),
    "zh": Words(
        {
            "title": "概要, 摘要, 标题, 標題, 任务名称, 任務名稱, 任务, 任務, 名称", "body": "描述, 备注, 備註",
            "id": "编号, 編號", "status": "状态, 狀態", "category": "状态类别", "resolution": "解决结果",
            "done": "已解决, 完成时间, 已完成", "labels": "标签, 標籤", "priority": "优先级, 優先級, 優先順序",
            "due": "到期日, 截止日期, 截止时间", "created": "创建日期, 创建时间, 已创建, 建立日期",
            "moved": "已更新, 更新时间", "board": "项目名称, 项目, 專案", "comments": "评论, 評論",
        },
        {
            "done": "完成, 已完成, 关闭, 已关闭, 已關閉, 已解决, 已解決", "archived": "取消, 已取消, 已归档, 已拒绝",
            "backlog": "待办, 待辦, 待处理, 未开始, 开放, 未解决", "label": "进行中, 進行中, 处理中",
        },
        {"urgent": "紧急", "none": "无, 無"},
        "是", "否", "问题关键字, 事务密钥", "问题ID, 事务ID",
    ),
}
# fmt: on
