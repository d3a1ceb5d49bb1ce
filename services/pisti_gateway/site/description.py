"""What a client is told about the site."""

from pydantic import BaseModel, Field


class SitePicture(BaseModel):
    id: str
    url: str


class Site(BaseModel):
    """An address that begins with `/` is on this host."""

    name: str
    logo_url: str
    stylesheet_url: str | None = Field(description="The site's colours, for the web client.")
    contact: str | None = Field(description="An e-mail address, or a link.")
    privacy_url: str | None = Field(description="Null if the site has no privacy page.")
    frames: list[SitePicture] = Field(description="The pictures of the operator's own frames.")
    card_backs: list[SitePicture] = Field(description="Likewise.")


class PrivacyText(BaseModel):
    tr: str
    en: str


class PrivacyPage(BaseModel):
    text: PrivacyText = Field(description="Plain text, with a blank line between paragraphs.")
