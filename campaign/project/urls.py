from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path
from django.views.i18n import set_language

from campaign import api
from campaign.accounts import views as accounts
from campaign.pages import acting, entering, errors, files, health, people, table

admin.site.site_header = admin.site.site_title = "Shirma"

at_a_seat = [
    path("", table.page, name="seat"),
    path("update", table.update),
    path("log", table.log),
    path("settings", table.settings, name="settings"),
    path("do/<str:action>", acting.do),
    path("preview/<str:action>", acting.preview),
    path("invite", people.invite),
    path("link/<int:other>", people.seat_link),
    path("leave", entering.leave, name="leave"),
    path("catalog", table.catalog),
    path("export", files.export_table),
    path("log.<slug:extension>", files.export_log),
    path("character", files.bring_character),
    path("character/<int:sheet>", files.export_character),
    path("delete", files.delete),
    path("links", people.all_links),
    path("<slug:name>", table.game_page),
]
urlpatterns = [
    path("", entering.home, name="home"),
    path("tables/new", entering.new_table, name="new_table"),
    path("tables/import", files.bring_table, name="import_table"),
    path("j/<slug:token>", entering.join, name="join"),
    path("s/<slug:token>", entering.follow_link, name="seat_link"),
    path("t/<int:table_id>/", entering.find_my_seat),
    path("t/<int:table_id>/<int:number>/", include(at_a_seat)),
    path("login", accounts.Login.as_view(), name="login"),
    path("logout", auth.LogoutView.as_view(), name="logout"),
    path("password", accounts.ChangePassword.as_view(), name="password"),
    path("welcome/<slug:token>", accounts.welcome, name="welcome"),
    path("language", set_language, name="language"),
    path("healthz", health.healthz),
    path("api/v1/state", api.state),
    path("api/v1/log", api.log),
    path("api/v1/actions", api.actions),
    path("api/v1/actions/<str:action>", api.act),
    path("admin/", admin.site.urls),
]
handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
