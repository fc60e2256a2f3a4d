from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path
from django.views.i18n import set_language

from campaign.web import api, errors
from campaign.web.openapi.document import document
from campaign.web.pages import (
    accounts,
    actions,
    charts,
    files,
    health,
    host,
    line,
    lobby,
    manual,
    notices,
    passwords,
    pasted_text,
    people,
    pictures,
    reference,
    story,
    table,
    tickets,
)

admin.site.site_header = admin.site.site_title = "Shirma"

# These change nothing, so a GM may also read them as one of the players.
looking: list[URLPattern] = [
    path("update", table.update),
    path("log", table.log),
    path("rules", reference.reference),
    path("dice", charts.dice),
    path("days", charts.days),
    path("chronicle", story.pages),
    path("chronicle.<slug:markup>", story.download),
    path("chronicle/contents", story.contents),
    path("chronicle/post", story.writing),
    path("chronicle/edit", story.editing),
    path("chronicle/people", story.people),
    path("pictures/<int:picture>", pictures.fetch),
    path("preview/command", line.hint),
    path("preview/<str:action>", actions.preview),
    path("log.<slug:extension>", files.export_log),
    path("character/<int:sheet>", files.export_character),
]
a_games_own = path("<slug:name>", table.game_page)
as_a_player: list[URLPattern] = [
    path("", table.page),
    *looking,
    path("do/<str:action>", actions.only_looking),
    a_games_own,
]
at_a_seat: list[URLPattern | URLResolver] = [
    path("", table.page, name="seat"),
    path("do/command", line.command),
    path("do/<str:action>", actions.do),
    *looking,
    path("as/<int:player>/", include(as_a_player)),
    path("settings", table.settings, name="settings"),
    path("catalog", table.catalog),
    path("chronicle/read", story.read),
    path("chronicle/preview", story.preview),
    path("chronicle/sharing", story.sharing),
    path("pictures", pictures.send),
    path("album", pictures.album),
    path("notices", notices.page),
    path("notices/key", notices.push_key),
    path("my-link", people.own_link),
    path("invite", people.invite),
    path("link/<int:other>", people.seat_link),
    path("links", people.all_links),
    path("leave", lobby.leave, name="leave"),
    path("export", files.export_table),
    path("character", files.bring_character),
    path("scenes", files.scenes),
    path("delete", lobby.delete),
    path("read/<slug:name>", pasted_text.read),
    a_games_own,
]
urlpatterns = [
    path("", lobby.home, name="home"),
    path("tables/new", lobby.new_table, name="new_table"),
    path("tables/import", files.bring_table, name="import_table"),
    path("j/<slug:token>", lobby.join, name="join"),
    path("j/<slug:token>/portraits/<int:ready>", lobby.portrait),
    path("s/<slug:token>", lobby.follow_link, name="seat_link"),
    path("t/<int:table_id>/", lobby.find_my_seat),
    path("t/<int:table_id>/post/<int:seq>", story.find_post, name="post"),
    path("c/<slug:token>/", story.open_pages),
    path("c/<slug:token>/chronicle.<slug:markup>", story.open_download),
    path("c/<slug:token>/pictures/<int:picture>", pictures.open_fetch),
    path("t/<int:table_id>/<int:number>/", include(at_a_seat)),
    path("login", accounts.Login.as_view(), name="login"),
    path("logout", auth.LogoutView.as_view(), name="logout"),
    path("password", accounts.ChangePassword.as_view(), name="password"),
    path("welcome/<slug:token>", accounts.welcome, name="welcome"),
    path("address", passwords.set_address, name="address"),
    path("reset", passwords.AskForReset.as_view(), name="reset"),
    path("reset/<slug:uidb64>/<slug:token>", passwords.SetNewPassword.as_view(), name="new_password"),
    path("back/<slug:token>", tickets.way_back),
    path("confirm/<slug:token>", tickets.confirm),
    path("stop/<slug:token>", tickets.stop),
    path("paste", lobby.paste_link, name="paste"),
    path("notices.js", notices.service_worker),
    path("notices/renew", notices.renew_push),
    path("host", host.page, name="host"),
    path("manual/<path:name>", manual.page, name="manual"),
    path("language", set_language, name="language"),
    path("healthz", health.healthz),
    path("api/v1/state", api.state),
    path("api/v1/openapi.json", document),
    path("api/v1/log", api.log),
    path("api/v1/awaited", api.awaited),
    path("api/v1/story", api.story),
    path("api/v1/pictures", api.send_picture),
    path("api/v1/pictures/<int:picture>", api.picture),
    path("api/v1/scenes", api.scenes),
    path("api/v1/notices/telegram", api.link_telegram),
    path("api/v1/actions", api.actions),
    path("api/v1/actions/<str:action>", api.act),
    path("admin/", admin.site.urls),
]
handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
