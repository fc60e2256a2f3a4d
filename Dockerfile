FROM python:3.13-slim

ENV SHIRMA_DATA=/data PYTHONUNBUFFERED=1
WORKDIR /source
COPY . .
RUN python -m venv /opt/shirma && /opt/shirma/bin/pip install --no-cache-dir --constraint constraints.txt '.[server]'
RUN useradd --uid 1000 shirma && install -d -o shirma -m 700 /data

ENV PATH=/opt/shirma/bin:$PATH
USER shirma
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --start-period=60s \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["shirma", "serve"]
